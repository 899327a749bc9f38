// From a zod schema to the fields that can be trusted. Run: node examples/extraction/zod.mjs
import { readFile } from "node:fs/promises";
import { createVerifier } from "veracade";
import { z } from "zod";

const Invoice = z.object({
  number: z.string().describe("Invoice number"),
  buyer: z.object({ name: z.string() }).describe("The customer"),
  lines: z.array(z.object({ item: z.string(), quantity: z.number(), unit_price: z.number() })),
  total: z.number().describe("Amount due, with tax"),
  currency: z.enum(["EUR", "GBP", "USD"]),
  due_date: z.iso.date().nullable(),
});
// Give this to your model as its output format, and to the verifier.
const schema = z.toJSONSchema(Invoice);

const source = await readFile(new URL("invoice.txt", import.meta.url), "utf8");
// A reply that fits the schema and still has four mistakes.
const data = Invoice.parse(JSON.parse(await readFile(new URL("invoice.json", import.meta.url), "utf8")));

const verifier = await createVerifier();
const { fields, omissions } = await verifier.verifyExtraction({ source, data, schema });
for (const { path, status, reason } of fields) {
  if (status !== "supported") console.log(`${path} is ${status}: ${reason}`);
}
for (const { path, reason } of omissions) console.log(`${path} is incomplete: ${reason}`);
