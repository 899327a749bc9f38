/** Tells the operator of something that no result is sure to show. */
export function warn(message: string): void {
  console.warn(`veracade: ${message}`);
}
