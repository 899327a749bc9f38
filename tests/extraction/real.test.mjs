// Documents as OCR and converters leave them, and fields that have no label.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier({ nli: false, labels: { total: ["Yhteensä"] } });
after(() => verifier.dispose());

const check = (source, data) => verifier.verifyExtraction({ source, data });

/** Asserts that the first value of each key is supported, and that none of the others is. */
async function assertRoles(source, values) {
  for (const [key, [right, ...wrong]] of Object.entries(values)) {
    for (const value of [right, ...wrong]) {
      const [{ status, reason }] = (await check(source, { [key]: value })).fields;
      assert.equal(status === "supported", value === right, `${key} = ${value}: ${status}, as ${reason}`);
    }
  }
}

const RECEIPT = `HOLLOWAY HARDWARE LTD
14 KILN ROAD,
ASHBY LE65 2TF
TEL: 01530 960 112
TAX INVOICE
CASHIER
:
DENISE MARSH
18/06/2026 14:02
WOOD GLUE
4.80
HINGE 75MM
19.20
TOTAL INCL. VAT
:
24.00
CASH
30.00
CHANGE
6.00
VAT SUMMARY
NET
VAT
TOTAL
20.00
4.00`;

test("a receipt with one box a line gives its total, date and letterhead", () =>
  assertRoles(RECEIPT, {
    total: [24, 20, 30, 6, 19.2],
    date: ["2026-06-18", "2026-06-19"],
    company: ["HOLLOWAY HARDWARE LTD", "DENISE MARSH"],
    address: ["14 KILN ROAD, ASHBY LE65 2TF", "41 KILN ROAD, ASHBY LE65 2TF"],
  }));

test("the sums tell the total where no label is known", () =>
  assertRoles("Kahvi 3,50\nPulla 2,80\nLeipä 4,20\nMaksettava 10,50\nKäteinen 20,00\nTakaisin 9,50", {
    total: [10.5, 20, 9.5],
  }));

test("a wrong total has the right one suggested", async () => {
  for (const total of [20, 77]) assert.equal((await check(RECEIPT, { total })).fields[0].suggested, 24);
});

test("a value in an unknown role ranks above one that is absent", async () => {
  const [there, absent] = (await check(RECEIPT, { bin: 19.2, shelf: 77 })).fields;
  assert.ok(there.confidence > absent.confidence);
});

const CONTRACT = `SUPPLY AGREEMENT

This Agreement is made on the 1st day of May, 2026 between Orchard Mills Inc., a Delaware corporation, and Tern Bakery
LLC. Deliveries are carried by Redway Freight Ltd.

1. Either party may give notice of 30 days under Section 13(d).
2. This Agreement shall remain in effect for a period of two (2) years.
3. This Agreement shall be governed by the laws of the State of Oregon.`;

test("a contract gives its date, parties, law and term", () =>
  assertRoles(CONTRACT, {
    effective_date: ["2026-05-01", "2026-05-13"],
    party: ["Tern Bakery LLC", "Redway Freight Ltd"],
    governing_law: ["Oregon", "Delaware"],
    term: ["2 years", "30 days", "13 days"],
  }));

test("labels are read in other languages, and in the user's own", async () => {
  await assertRoles("Numero fattura: 118\nImponibile: 200,00\nTotale: 244,00", {
    invoice_number: [118],
    total: [244, 200],
  });
  await assertRoles("Factuurnummer: 7731\nKlantnummer: 5520", { invoice_number: [7731, 5520] });
  await assertRoles("Fecha: 5 de febrero de 2026\nVencimiento: 7 de marzo de 2026", {
    due_date: ["2026-03-07", "2026-02-05"],
  });
  await assertRoles("Veroton: 80\nYhteensä: 100", { total: [100, 80] });
});

test("a scale note applies to the table under it", async () => {
  const source = "(in thousands)\n\n| Item | 2025 |\n|---|---|\n| Revenue | 4,210 |\n| Costs | 3,100 |";
  await assertRoles(source, { revenue: [4_210_000, 3_100_000] });
});

test("figures that do not add up are reported, though the document has them", async () => {
  const result = await check("Subtotal: 100.00\nTax: 20.00\nTotal: 130.00", { subtotal: 100, tax: 20, total: 130 });
  assert.deepEqual([result.passed, result.inconsistencies.map(({ path }) => path)], [true, ["/total"]]);
  const sound = await check("Subtotal: 100.00\nTax: 20.00\nTotal: 120.00", { subtotal: 100, tax: 20, total: 120 });
  assert.equal(sound.inconsistencies, undefined);
});

test("evidence in a list of pages counts in its page", async () => {
  const pages = ["🙂 Invoice no: 2041", "Notes\n\nTotal: 95.00"];
  const [{ page, start, end }] = (await check(pages, { total: 95 })).fields[0].evidence;
  assert.deepEqual([page, pages[1].slice(start, end)], [2, "Total: 95.00"]);
});

test("OCR lines are read by their boxes, in whatever order they come", async () => {
  const line = (text, left, top) => ({ text, page: 1, box: [left, top, left + 80, top + 12] });
  const lines = [line("95.00", 300, 41), line("Shipping", 10, 20), line("Total", 10, 40), line("5.00", 300, 19)];
  const { passed, fields } = await check(lines, { total: 95, shipping: 5 });
  const { line: index, box } = fields[0].evidence.at(-1);
  assert.deepEqual([passed, index, box], [true, 0, lines[0].box]);
  await assert.rejects(check([{ words: "Total" }], {}), { code: "invalid_input", message: /source/ });
});
