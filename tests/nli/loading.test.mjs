import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { filesIn, openEngine, packFolder } from "./support.mjs";

const bundled = filesIn(packFolder);
const manifest = JSON.parse(bundled("manifest.json"));
const [{ name: FIRST }, { name: SECOND }] = manifest.files;

/** The bundled pack with some files replaced. */
const packWith = (changed) => (name) => changed[name] ?? bundled(name);
const manifestWith = (fields) => ({ "manifest.json": Buffer.from(JSON.stringify({ ...manifest, ...fields })) });

function flipped(name, offset) {
  const bytes = bundled(name);
  bytes[offset] ^= 1;
  return bytes;
}

function rehashed(bytes) {
  const first = { ...manifest.files[0], sha256: createHash("sha256").update(bytes).digest("hex") };
  return { [FIRST]: bytes, ...manifestWith({ files: manifest.files.with(0, first) }) };
}

const REFUSED = [
  ["one flipped bit", { [SECOND]: flipped(SECOND, 1234) }, /data-1\.bin is corrupt/],
  ["a truncated file", { [SECOND]: bundled(SECOND).subarray(0, 99) }, /data-1\.bin is truncated: it has 99 of/],
  ["an overlong file", { [FIRST]: Buffer.concat([bundled(FIRST), Buffer.of(0)]) }, /data-0\.bin is longer/],
  ["a file that is not served", { [SECOND]: new Response("", { status: 404 }) }, /data-1\.bin: HTTP status 404/],
  ["a newer format", manifestWith({ version: 4 }), /format 4, newer than 3; update veracade/],
  ["a web page for a manifest", { "manifest.json": Buffer.from("<!doctype html>") }, /manifest\.json is not JSON/],
  ["languages that are not tags", manifestWith({ languages: "German" }), /languages in manifest.json must be a list/],
  ["another kind of manifest", manifestWith({ format: undefined }), /not the manifest of a model pack/],
  ["a path for a name", manifestWith({ files: [{ ...manifest.files[0], name: "../x" }] }), /no valid list of files/],
  ["a file left off the list", manifestWith({ files: manifest.files.slice(0, -1) }), /malformed/],
  ["an impossible shape with a valid hash", rehashed(flipped(FIRST, 4)), /malformed at the shape section/],
];

for (const [fault, changed, message] of REFUSED) {
  test(`a pack with ${fault} is refused by name`, async () => {
    await assert.rejects(openEngine(packWith(changed)), { name: "VeracadeError", code: "model_unavailable", message });
  });
}

test("responses load as bytes do, with progress that ends at the total", async () => {
  const progress = [];
  const streamed = await openEngine((name) => new Response(bundled(name)), {
    onProgress: (loaded, total) => progress.push(loaded / total),
  });
  assert.deepEqual(
    streamed.predict("It rained.", "It was wet."),
    (await openEngine()).predict("It rained.", "It was wet."),
  );
  assert.deepEqual(
    progress,
    progress.toSorted((a, b) => a - b),
  );
  assert.equal(progress.at(-1), 1);
});

test("an abort ends a load whose stream has stalled, and cancels the stream", async () => {
  const controller = new AbortController();
  let cancelled = false;
  const source = {
    pull: () => void setTimeout(() => controller.abort()),
    cancel() {
      cancelled = true;
    },
  };
  const files = packWith({ [SECOND]: new ReadableStream(source, { highWaterMark: 0 }) });
  await assert.rejects(openEngine(files, { signal: controller.signal }), { name: "AbortError" });
  assert.ok(cancelled);
});
