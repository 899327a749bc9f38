// The bundled model's scores, recorded as sorted lines of "hash entailment contradiction neutral tokens [truncated]".
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

const FILE = new URL("scores.txt", import.meta.url);
export const LABELS = ["entailment", "contradiction", "neutral"];

export function hashOf({ premise, hypothesis }) {
  return createHash("sha256")
    .update(JSON.stringify([premise, hypothesis]))
    .digest("hex")
    .slice(0, 12);
}

/** A prediction as it is recorded. Verdicts are always taken from this form, so a replay is exact. */
export function rounded(prediction) {
  const probabilities = LABELS.map((label) => [label, Number(prediction[label].toPrecision(5))]);
  return { ...Object.fromEntries(probabilities), tokens: prediction.tokens, truncated: prediction.truncated };
}

/** Predictions by the hash of their pair. */
export function readScores() {
  const lines = readFileSync(FILE, "utf8").match(/.+/g) ?? [];
  return new Map(
    lines.map((line) => {
      const [hash, ...fields] = line.split(" ");
      const [entailment, contradiction, neutral, tokens] = fields.map(Number);
      return [hash, { entailment, contradiction, neutral, tokens, truncated: fields.includes("truncated") }];
    }),
  );
}

export function writeScores(scores) {
  const lines = [...scores].map(([hash, score]) => {
    const fields = [hash, ...LABELS.map((label) => score[label]), score.tokens];
    return `${fields.join(" ")}${score.truncated ? " truncated" : ""}\n`;
  });
  writeFileSync(FILE, lines.sort().join(""));
}
