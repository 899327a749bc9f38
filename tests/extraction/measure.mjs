// Scores verifyExtraction on a folder of documents, with no judge. The labels are a model's own.
// Run directly, it prints the figures: node tests/extraction/measure.mjs development|held-out [--mistakes] [--no-nli]
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { createVerifier } from "../support/veracade.mjs";
import { falseFields, gaps } from "./faults.mjs";

export function loadDocuments(set) {
  const folder = new URL(`documents/${set}/`, import.meta.url);
  return readdirSync(folder).flatMap((file) => parse(readFileSync(new URL(file, folder), "utf8")));
}

/** The bundled model behind a cache, as the faulty copies of a document mostly ask it the same things. */
export async function cachedModel(known = new Map()) {
  const model = await createVerifier();
  const predict = async ({ premise, hypothesis }) => {
    const pair = JSON.stringify([premise, hypothesis]);
    if (!known.has(pair)) known.set(pair, await model.predict({ premise, hypothesis }));
    return known.get(pair);
  };
  return { predict };
}

/** For each figure, its trials as `{hit, note}`. */
export async function measure(documents, nli) {
  const verifier = await createVerifier({ nli });
  const trials = {};
  const count = (figure, hit, note) => {
    trials[figure] ??= [];
    trials[figure].push({ hit, note });
  };
  for (const { name, source, data } of documents) {
    const describe = (field) =>
      `${name} ${field.path} = ${JSON.stringify(field.value)}: ${field.status}, ${field.reason}`;
    const clean = await verifier.verifyExtraction({ source, data });
    for (const field of clean.fields) {
      count("true fields supported", field.status === "supported", describe(field));
      count("true fields supported at Tier 1", field.status === "supported" && field.tier === 1);
      count("true fields contradicted", field.status === "contradicted", describe(field));
    }
    count("true documents with an omission", clean.omissions.length > 0, `${name} ${JSON.stringify(clean.omissions)}`);
    for (const fault of falseFields(data)) {
      const { fields } = await verifier.verifyExtraction({ source, data: fault.data });
      for (const field of fields.filter(({ path }) => fault.paths.includes(path))) {
        count("false fields supported", field.status === "supported", `[${fault.kind}] ${describe(field)}`);
        count(`  ${fault.kind}`, field.status === "supported");
      }
    }
    for (const gap of gaps(data)) {
      const { omissions } = await verifier.verifyExtraction({ source, data: gap.data });
      count(
        `omissions found: ${gap.kind}`,
        omissions.some(({ path }) => path === gap.path),
        `${name} ${gap.path}`,
      );
    }
  }
  return trials;
}

export const percent = (trials) => (100 * trials.filter(({ hit }) => hit).length) / trials.length;

export function print(trials, showMistakes) {
  for (const [figure, outcomes] of Object.entries(trials)) {
    console.log(`${figure}: ${percent(outcomes).toFixed(1)}% of ${outcomes.length}`);
    const isWanted = /^(true fields supported|omissions found)/.test(figure);
    const mistakes = outcomes.filter(({ hit, note }) => showMistakes && note && hit !== isWanted);
    for (const { note } of mistakes) console.log(`    ${note}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = { mistakes: { type: "boolean" }, "no-nli": { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const documents = loadDocuments(positionals[0] ?? "development");
  print(await measure(documents, values["no-nli"] ? false : await cachedModel()), values.mistakes);
}
