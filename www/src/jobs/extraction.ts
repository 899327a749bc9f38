import { defineJob, type Item, placesIn } from "../job.js";
import { formatJson, valuePlaces } from "../json.js";
import type { FieldResult } from "../veracade.js";
import { explain } from "./explain.js";

const INVOICE = `FENWICK CHANDLERY LTD
Invoice no: 2041        Date: 12/02/2026
Bill to: Fenwick Marine, Hull
Ship to: Orla Docks, Grimsby

Item         Qty   Unit price    Total
Deck cleat     2       €40.00   €80.00
Gasket         5        €3.00   €15.00
Hose clip     10        €0.50    €5.00

Subtotal: €100.00
VAT 20%: €20.00
Amount due: €120.00
Due date: 14 March 2026`;

const LEASE = `This lease is between Harbour Estates Ltd ("Landlord") and Norrvik Labs ("Tenant").

3.1 The monthly rent is ~~£2,400~~ £2,650, payable in advance.
3.2 The Tenant shall pay a deposit of £5,000 on signing.
7.1 The lease renews automatically each year.
9.4 This lease is governed by the laws of Scotland.`;

export const extraction = defineJob({
  id: "extraction",
  title: "Extraction",
  blurb: "Nested JSON read from an invoice, contract or form.",
  method: "verifyExtraction",
  inputs: [
    { name: "source", label: "Source", look: "code" },
    { name: "data", label: "Extracted data", look: "code", isJson: true },
  ],
  examples: {
    "An invoice": {
      source: INVOICE,
      data: formatJson({
        bill_to: { name: "Orla Docks" },
        lines: [
          { item: "Deck cleat", qty: 5 },
          { item: "Gasket", qty: 5 },
        ],
        amount_due: 120,
        currency: "EUR",
        due_date: "2026-03-14",
      }),
    },
    "A lease": {
      source: LEASE,
      data: formatJson({
        landlord: "Norrvik Labs",
        monthly_rent: 2400,
        deposit: 5000,
        auto_renew: true,
        governing_law: "Scotland",
      }),
    },
  },
  outcome(result, texts) {
    const { passed, omissions, usage } = result;
    const fields: (FieldResult & { suggested?: unknown })[] = result.fields;
    const { inconsistencies = [] }: { passed: boolean; inconsistencies?: { reason: string }[] } = result;
    const places = valuePlaces("data", texts.data);
    const checked = fields.map((field) => ({
      ...field,
      ...explain(field, "data"),
      label: `${field.path}: ${JSON.stringify(field.value)}`,
      claim: places.get(field.path),
      evidence: placesIn("source", field.evidence),
    }));
    const missed = omissions.map(
      ({ path, reason, evidence }): Item => ({
        label: path,
        status: "unsupported",
        verdict: "omitted",
        tier: 1,
        reason,
        evidence: placesIn("source", evidence),
      }),
    );
    // From the end, so that the earlier places stay true.
    const text = checked
      .flatMap(({ claim, suggested }) => (claim && suggested !== undefined ? { ...claim, suggested } : []))
      .sort((a, b) => b.start - a.start)
      .reduce(
        (json, { start, end, suggested }) => json.slice(0, start) + formatJson(suggested) + json.slice(end),
        texts.data,
      );
    return {
      passed,
      items: [...checked, ...missed],
      notes: inconsistencies.map(({ reason }) => reason),
      correction: text === texts.data ? undefined : { input: "data", text },
      usage,
    };
  },
});
