import { defineJob, type Item, type Place } from "../job.js";
import { formatJson, parseJson, valuePlaces } from "../json.js";

export const facts = defineJob({
  id: "facts",
  title: "Facts",
  blurb: "Text generated from a database record.",
  method: "verifyFacts",
  inputs: [
    { name: "record", label: "Record", look: "code" },
    { name: "text", label: "Generated text" },
  ],
  examples: {
    "A betting post": {
      record: formatJson({
        league: "NBA",
        homeTeam: "Boston Celtics",
        homeAbbr: "BOS",
        awayTeam: "Los Angeles Lakers",
        awayAbbr: "LAL",
        spread: -7.5,
        total: 224.5,
        time: "2025-01-02T19:30:00-05:00",
      }),
      text: "The Celtics are laying 4.5 at home against the Lakers on Friday night. The total is 224.5.",
    },
    "A product listing": {
      record: formatJson({ name: "Fjell 2 tent", price: 349, currency: "EUR", weight_kg: 1.8, warranty_years: 2 }),
      text: "The Fjell 2 tent weighs just 1.2 kg, costs €349 and comes with a five-year warranty.",
    },
  },
  request: (texts) => ({ record: parseJson("Record", texts.record), text: texts.text }),
  outcome({ passed, findings, checked, unchecked, corrected_text }, texts) {
    const places = valuePlaces("record", texts.record);
    const item = (statement: { text: string; start?: number | null; end?: number | null; path?: string }) => ({
      label: statement.text,
      claim: { input: "text", start: statement.start ?? 0, end: statement.end ?? 0 },
      evidence: [statement.path ? places.get(statement.path) : undefined].filter((place): place is Place => !!place),
      tier: 1,
    });
    const items = [
      ...findings.map((finding): Item => ({ ...item(finding), status: "contradicted", reason: finding.message })),
      ...checked
        .filter(({ agrees }) => agrees)
        .map((right): Item => ({ ...item(right), status: "supported", reason: `it agrees with ${right.path}` })),
      ...unchecked.map((open): Item => ({ ...item(open), status: "unchecked", tier: null, reason: open.reason })),
    ].sort((a, b) => (a.claim?.start ?? 0) - (b.claim?.start ?? 0));
    return { passed, items, notes: corrected_text ? [`Corrected: ${corrected_text}`] : [] };
  },
});
