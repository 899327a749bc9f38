// The requests whose verdicts are kept. The cases in corpus/ are our own, and model-labelled.
//
// A case has a `name`, usually a `source`, and a section for each job that it is put to. In a section, `right` and
// `wrong` hold what is checked, and any other key goes into the request as it is.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { loadDocuments } from "../extraction/measure.mjs";
import { root } from "../support/veracade.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const readJson = (path) => JSON.parse(read(path));
const filesIn = (folder) => readdirSync(join(root, folder)).sort();

/** One request from the whole of what is under a label. */
const whole = (field) => (content) => [{ request: { [field]: content } }];

/** One request from each text under a label. An object in place of a text gives several fields. */
const each = (field) => (texts) =>
  texts.map((text) => {
    const request = typeof text === "string" ? { [field]: text } : text;
    return { request, item: request[field] };
  });

function withValue(data, pointer, value) {
  const copy = structuredClone(data);
  const keys = pointer.split("/").slice(1);
  const last = keys.pop();
  keys.reduce((parent, key) => parent[key], copy)[last] = value;
  return copy;
}

const REQUESTS = {
  entities: whole("entities"),
  claims: whole("claims"),
  answer: whole("answer"),
  facts: each("text"),
  translation: each("hypothesis_text"),
  subtitles: (files) => files.map((subtitles, index) => ({ request: { subtitles }, item: `file ${index + 1}` })),
  // `wrong` maps paths to false values, each of which is put into the right data alone.
  extraction: (content, label, right) =>
    label === "right"
      ? [{ request: { data: content } }]
      : Object.entries(content).map(([path, value]) => ({ request: { data: withValue(right, path, value) }, path })),
};

function* written() {
  const cases = filesIn("tests/verdicts/corpus").flatMap((file) => parse(read(`tests/verdicts/corpus/${file}`)));
  for (const { name, source, ...sections } of cases) {
    for (const [job, { right, wrong, ...shared }] of Object.entries(sections)) {
      const evidence = source && (job === "answer" ? { passages: [source], require_citations: false } : { source });
      for (const [label, content] of Object.entries({ right, wrong })) {
        for (const { request, ...about } of REQUESTS[job](content, label, right)) {
          yield { job, name, label, ...about, request: { ...evidence, ...shared, ...request } };
        }
      }
    }
  }
}

function* documents() {
  const all = loadDocuments("development").sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, source, data } of all)
    yield { job: "extraction", name, label: "right", request: { source, data } };
}

/** They are named one by one, so that a new example does not fail this test. */
function* examples() {
  const example = (job, name, request) => ({ job, name: `examples/${name}`, label: "mixed", request });
  for (const job of ["entities", "claims", "answer", "translation"]) {
    yield example(job, job, readJson(`examples/${job}.json`));
  }
  for (const name of ["earnings", "pick", "product", "recap"]) {
    yield example("facts", name, readJson(`examples/facts/${name}.json`));
  }
  yield example("extraction", "invoice", {
    source: read("examples/extraction/invoice.txt"),
    data: readJson("examples/extraction/invoice.json"),
  });
  yield example("subtitles", "ferry", {
    subtitles: read("examples/subtitles/ferry.de.srt"),
    source_subtitles: read("examples/subtitles/ferry.en.srt"),
    source_lang: "en",
    lang: "de",
  });
}

/** Each is `{job, name, label, request}`, with the `item` that it checks or the `path` that is false, if it has one. */
export const CORPUS = [...written(), ...documents(), ...examples()];
