import { formatJson } from "../json.js";

const RECEIPT = `THE COPPER KETTLE
18 Quay Street, Whitby
Tel 01632 960 214

14/03/2026 12:41        Table 6

2 x Flat white @ 3.40      6.80
1 x Crab sandwich          9.50
1 x Lemon tart             4.20

Subtotal                  20.50
Service 10%                2.05
TOTAL                    £22.55
Cash                      30.00
Change                     7.45`;

const INVOICE = `FENWICK CHANDLERY LTD
Invoice no: 2041
Bill to: Harker Marine, Hull
Ship to: Orla Docks, Grimsby

Item         Qty   Unit price    Total
Deck cleat     2       €40.00   €80.00
Gasket         5        €3.00   €15.00
Hose clip     10        €0.50    €5.00

Subtotal: €100.00
VAT 20%: €20.00
Amount due: €120.00
Due date: 14 March 2026`;

export const EXTRACTION_EXAMPLES = {
  "A till receipt": {
    source: RECEIPT,
    data: formatJson({
      merchant: "The Copper Kettle",
      date: "2026-03-14",
      items: [
        { name: "Flat white", quantity: 2, amount: 6.8 },
        { name: "Crab sandwich", quantity: 1, amount: 9.5 },
      ],
      total: 30,
      currency: "GBP",
    }),
  },
  "A supplier's invoice": {
    source: INVOICE,
    data: formatJson({
      invoice_number: "2041",
      bill_to: { name: "Orla Docks" },
      lines: [
        { item: "Deck cleat", qty: 5, unit_price: 40 },
        { item: "Gasket", qty: 5, unit_price: 3 },
        { item: "Hose clip", qty: 10, unit_price: 0.5 },
      ],
      amount_due: 120,
      due_date: "2026-03-14",
    }),
  },
};
