import { defineJob, type Item, placesIn } from "../job.js";
import { formatJson, parseJson, valuePlaces } from "../json.js";

const INVOICE = `Invoice no: 2041
Bill to: Fenwick Marine, Hull
Ship to: Orla Docks, Grimsby

Item         Qty   Unit price    Total
Deck cleat     2       €40.00   €80.00
Gasket         5        €3.00   €15.00
Hose clip     10        €0.50    €5.00

Amount due: €100.00
Due date: 14 March 2026`;

const LEASE = `This lease is between Harbour Estates Ltd ("Landlord") and Norrvik Labs ("Tenant").

The monthly rent is ~~£2,400~~ £2,650. The Tenant shall pay a deposit of £5,000.
The lease renews automatically each year.`;

export const extraction = defineJob({
  id: "extraction",
  title: "Extraction",
  blurb: "Nested JSON read from an invoice, contract or form.",
  method: "verifyExtraction",
  inputs: [
    { name: "source", label: "Source", look: "code" },
    { name: "data", label: "Extracted data", look: "code" },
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
        currency: "EUR",
        due_date: "2026-03-14",
      }),
    },
    "A lease": {
      source: LEASE,
      data: formatJson({ landlord: "Norrvik Labs", monthly_rent: 2400, deposit: 5000, auto_renew: true }),
    },
  },
  request: (texts) => ({ source: texts.source, data: parseJson("Extracted data", texts.data) }),
  outcome({ passed, fields, omissions, usage }, texts) {
    const places = valuePlaces("data", texts.data);
    const checked = fields.map((field) => ({
      ...field,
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
    return { passed, items: [...checked, ...missed], usage };
  },
});
