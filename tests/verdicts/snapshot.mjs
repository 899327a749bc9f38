// Verdicts as lines of "case | label | item | verdict". Reasons and scores are left out, as they would hide what changed.
import { createVerifier } from "../support/veracade.mjs";
import { CORPUS } from "./corpus.mjs";

const verdict = ({ status, tier }) => (tier ? `${status} ${tier}` : status);
const assignment = (key, value) => `${key} = ${JSON.stringify(value)}`;
const outcome = (passed, remarks) => [passed ? "passed" : "failed", ...remarks].join("; ");

function reportRows({ notes, failures }, { item = "(whole)" }) {
  const codes = failures.map(({ code }, index) => `${code} ${notes.details[index].tier}`);
  return [[item, outcome(notes.passed, codes)]];
}

/** For each job, its method and the `[item, verdict]` rows of a result. */
const JOBS = {
  entities: {
    method: "verifyEntities",
    rows: ({ entities }, { label }) =>
      entities.flatMap(({ name, properties, ...entity }) => [
        // Where the properties are wrong, the name is not.
        ...(label === "wrong" && properties.length > 0 ? [] : [[name, verdict(entity)]]),
        ...properties.map((property) => [`${name}: ${assignment(property.key, property.value)}`, verdict(property)]),
      ]),
  },
  extraction: {
    method: "verifyExtraction",
    rows: ({ fields, omissions }, { path }) => [
      ...fields
        .filter((field) => !path || field.path === path)
        .map((field) => [assignment(field.path, field.value), verdict(field)]),
      ...(path ? [] : omissions.map((omission) => [omission.path, "omission"])),
    ],
  },
  claims: {
    method: "verifyClaims",
    rows: ({ claims }) => claims.map((claim) => [claim.text, verdict(claim)]),
  },
  answer: {
    method: "verifyAnswer",
    rows: (result) => [
      ...result.claims.map((claim) => [claim.text, verdict(claim)]),
      ["(whole)", [result.verdict, ...result.citation_issues.map(({ kind }) => `${kind} citation`)].join("; ")],
    ],
  },
  facts: {
    method: "verifyFacts",
    rows: ({ passed, findings, unchecked }, { item = "(whole)" }) => [
      [
        item,
        outcome(passed, [
          ...findings.map(({ code, text }) => `${code} "${text}"`),
          ...unchecked.map(({ text }) => `unchecked "${text}"`),
        ]),
      ],
    ],
  },
  translation: { method: "verifyTranslation", rows: reportRows },
  subtitles: { method: "verifySubtitles", rows: reportRows },
};

export const JOB_NAMES = Object.keys(JOBS);

export const snapshotFile = (job) => new URL(`snapshots/${job}.txt`, import.meta.url);

/** The text of one job's snapshot, with `predict` as Tier 2. */
export async function takeSnapshot(job, predict) {
  // No verdict may depend on how busy the machine is.
  const verifier = await createVerifier({ nli: { predict, timeout_ms: 600_000 } });
  const { method, rows } = JOBS[job];
  let text = "";
  for (const entry of CORPUS.filter((entry) => entry.job === job)) {
    for (const row of rows(await verifier[method](entry.request), entry)) {
      text += `${[entry.name, entry.label, ...row].join(" | ").replace(/\s+/g, " ")}\n`;
    }
  }
  verifier.dispose();
  return text;
}
