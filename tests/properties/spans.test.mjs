import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { forAll } from "./random.mjs";
import { METHODS, roughRequest } from "./requests.mjs";

const verifier = await createVerifier({ nli: false });

/** Every `{start, end, text}` in a result, with the key that it stands under. */
function* spansOf(value, key, holder) {
  if (typeof value !== "object" || value === null) return;
  if (typeof value.start === "number") yield [key, value, holder];
  for (const [name, inner] of Object.entries(value)) {
    yield* Array.isArray(value) ? spansOf(inner, key, holder) : spansOf(inner, name, value);
  }
}

/** The text of the request that a span counts in. */
function textOf(request, key, span, holder) {
  if (key === "faults") return request.answer ?? holder.text;
  if (span.source_id) return request.passages.find(({ id }) => id === span.source_id).text;
  if (key === "source") return request.source_text ?? request.source_subtitles;
  if (key === "target") return request.hypothesis_text ?? request.subtitles;
  return request.source ?? request.answer ?? request.text;
}

for (const method of METHODS) {
  test(`every span of ${method} slices back to its text`, async () => {
    let shifted = 0;
    await forAll(
      60,
      (random) => roughRequest(random, method),
      async (request) => {
        for (const [key, span, holder] of spansOf(await verifier[method](request))) {
          const text = textOf(request, key, span, holder);
          const quoted = text.slice(span.start, span.end);
          assert.ok(span.start <= span.end && span.end <= text.length);
          // What an answer skips is given by its offsets alone.
          if (key === "skipped") assert.notEqual(quoted, "");
          else assert.equal(quoted, span.text ?? span.claimed);
          if (!text.slice(0, span.end).isWellFormed()) shifted++;
        }
      },
    );
    assert.ok(shifted > 0, "no span came after a lone surrogate");
  });
}
