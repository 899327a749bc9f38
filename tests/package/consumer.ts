// Type-checked against the installed package by install.test.mjs. It is never run.
import { createVerifier, type Progress, type ResultOf, type Status, VeracadeError } from "veracade";
import * as lite from "veracade/lite";

const verifier = await createVerifier({ locale: "en-GB", judge: { provider: "gemini", api_key: "key" } });
const result: ResultOf<"entities"> = await verifier.verifyEntities(
  { source: "text", entities: [{ id: 1, name: "Ida", properties: { age: 36, tags: ["a"], spouse: null } }] },
  { signal: AbortSignal.timeout(1000), onProgress: ({ done, total }: Progress) => done / total },
);
export const statuses: Status[] = result.entities.map(({ status }) => status);
export const start: number | undefined = result.entities[0]?.evidence[0]?.start;

await verifier.verifyExtraction({ source: "text", data: [{ total: 1.5 }] });
await verifier.verifyClaims({ source: { any: "JSON" }, claims: ["A claim."] });
await verifier.verifyAnswer({ answer: "text", passages: ["bare", { id: "a", text: "text" }] });
await verifier.verifyFacts({ record: { score: 3 }, text: "text" });
await verifier.verifyTranslation({ task_id: "a", source_text: "one", hypothesis_text: "eins" });
await verifier.verifySubtitles({ task_id: "a", subtitles: new Uint8Array() });
await lite.createVerifier({ nli: { predict: (pair, options) => verifier.predict(pair, options) } });
await createVerifier({ nli: { model: (file) => fetch(`/model/${file}`) } });

export const isAbort = (error: unknown) => error instanceof VeracadeError && error.code === "aborted";

// @ts-expect-error: an unknown option
await createVerifier({ treshold: 1 });
// @ts-expect-error: a missing field
await verifier.verifyEntities({ source: "text" });
// @ts-expect-error: not a status
export const wrong: Status = "verified";
// @ts-expect-error: a helper operation, not a job
export type Split = ResultOf<"split">;
