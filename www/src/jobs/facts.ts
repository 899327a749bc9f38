import { defineJob, type Item, type Place } from "../job.js";
import { formatJson, valuePlaces } from "../json.js";
import { explain } from "./explain.js";

const written = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

export const facts = defineJob({
  id: "facts",
  title: "Facts",
  blurb: "Text generated from a database record.",
  method: "verifyFacts",
  inputs: [
    { name: "record", label: "Record", look: "code", isJson: true },
    { name: "text", label: "Generated text", unless: ["signal", "claimed"] },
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
      record: formatJson({
        name: "Fjell 2 tent",
        price: 300,
        delivery_fee: 12,
        currency: "EUR",
        weight_kg: 1.8,
        warranty_years: 2,
      }),
      text: "The Fjell 2 tent weighs just 1.2 kg, costs €300 and comes with a two-year warranty. The total is €312.",
    },
  },
  outcome({ passed, issues, findings, checked, unchecked, corrected_text, usage }, texts) {
    const places = valuePlaces("record", texts.record);
    const item = (statement: {
      field: string;
      text: string;
      start?: number | null;
      end?: number | null;
      path?: string;
      tier?: number;
    }) => ({
      label: statement.text,
      claim:
        statement.field === "text"
          ? { input: "text", start: statement.start ?? 0, end: statement.end ?? 0 }
          : undefined,
      evidence: [statement.path ? places.get(statement.path) : undefined].filter((place): place is Place => !!place),
      tier: statement.tier,
    });
    const items = [
      ...findings.map(
        (finding): Item => ({
          ...item(finding),
          status: "contradicted",
          reason: finding.message,
          faults: [
            {
              claimed: finding.text,
              actual: finding.actual === null ? undefined : written(finding.actual),
              place: item(finding).claim,
            },
          ],
        }),
      ),
      ...checked
        .filter(({ agrees }) => agrees)
        .map(
          (right): Item => ({
            ...item(right),
            ...explain({ ...right, status: "supported" }, "text"),
            status: "supported",
            reason: `it agrees with ${right.path}`,
          }),
        ),
      ...unchecked.map((open): Item => ({ ...item(open), status: "unchecked", reason: open.reason })),
    ].sort((a, b) => (a.claim?.start ?? 0) - (b.claim?.start ?? 0));
    const correction = corrected_text ? { input: "text", text: corrected_text } : undefined;
    return { passed, items, notes: findings.length === 0 ? issues : [], correction, usage };
  },
});
