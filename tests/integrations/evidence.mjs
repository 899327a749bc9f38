export const OPENS = "The museum opens at 9 am.";
export const TICKETS = "Tickets cost $12.";
export const WRONG_PRICE = "Tickets cost $21.";
export const PARAPHRASE = "Dr. Okafor is in charge of the guided tours.";
export const passages = [{ id: "1", text: `${OPENS} ${TICKETS} Dr. Okafor leads the guided tours.` }];

export async function collect(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}
