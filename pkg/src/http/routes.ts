// The POST routes. The server and its OpenAPI document are both made from this table.
import type { CallOptions } from "../call.js";
import type { Jobs } from "../generated/types.js";
import type { Verifier } from "../verifier.js";
import { HttpError } from "./errors.js";

export interface Route {
  path: string;
  /** Names the request and result schemas. */
  job: keyof Jobs | "predict";
  summary: string;
  /** The body is unchecked JSON; the verifier refuses what does not fit. */
  run(verifier: Verifier, body: never, options: CallOptions): Promise<unknown>;
}

export const ROUTES: Route[] = [
  {
    path: "/predict",
    job: "predict",
    summary: "The model's probabilities for one pair",
    run: (verifier, body, options) => verifier.predict(body, options),
  },
  {
    path: "/v1/entities",
    job: "entities",
    summary: "Check extracted entities against their source",
    run: (verifier, body, options) => verifier.verifyEntities(body, options),
  },
  {
    path: "/v1/extraction",
    job: "extraction",
    summary: "Check extracted JSON against its source",
    run: (verifier, body, options) => verifier.verifyExtraction(body, options),
  },
  {
    path: "/v1/claims",
    job: "claims",
    summary: "Check claims against a source",
    run: (verifier, body, options) => verifier.verifyClaims(body, options),
  },
  {
    path: "/v1/answer",
    job: "answer",
    summary: "Check an answer against its passages",
    run: (verifier, body, options) => verifier.verifyAnswer(body, options),
  },
  {
    path: "/v1/facts",
    job: "facts",
    summary: "Check generated text against a record",
    run: (verifier, body, options) => verifier.verifyFacts(body, options),
  },
  {
    path: "/v1/translation",
    job: "translation",
    summary: "Check a translation against its source text",
    run: (verifier, body, options) => verifier.verifyTranslation(body, options),
  },
  {
    path: "/v1/subtitles",
    job: "subtitles",
    summary: "Check SRT or WebVTT subtitles",
    run: (verifier, body, options) => verifier.verifySubtitles(body, options),
  },
  {
    path: "/v1/judge",
    job: "judge",
    summary: "Put claims and their evidence to the server's judge",
    run: async (verifier, body, options) => {
      if (!verifier.tiers.judge) throw new HttpError("judge_not_configured", "this server has no judge");
      return verifier.run("judge", body, options);
    },
  },
];
