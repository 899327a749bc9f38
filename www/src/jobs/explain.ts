// What a result says of its wrong words and its working, in the shape of an item.
import type { Item } from "../job.js";
import type { Status } from "../veracade.js";

interface Explained {
  status: Status;
  faults?: { text: string; start?: number | null; end?: number | null; actual?: string | null }[];
  derivation?: string | null;
}

/** `input` is the one that the faults' offsets count in. */
export function explain(
  { faults = [], derivation }: Explained,
  input: string,
): Required<Pick<Item, "faults" | "working">> {
  return {
    faults: faults.map(({ text, start, end, actual }) => ({
      claimed: text,
      actual: actual ?? undefined,
      place: typeof start === "number" && typeof end === "number" ? { input, start, end } : undefined,
    })),
    working: derivation ?? "",
  };
}
