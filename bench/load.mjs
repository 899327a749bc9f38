// A verifier and a server under load: the event loop, the use of cores, and a knowledge base that calls share.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { createVerifier } from "../pkg/dist/lib/entries/node.js";
import { createGate } from "../pkg/dist/lib/integrations/stream.js";
import { distDir } from "../scripts/build/support.mjs";
import { interleave, median, milliseconds, printTable, time, times } from "./measure.mjs";
import { biographies, person } from "./text.mjs";

const CLIENTS = 16;
const WARM_UP_MS = 2000;
const LOAD_MS = 5000;
const PROBE_EVERY_MS = 25;
const CLAIMS_IN_ONE_REQUEST = 32;
const PASSAGES = 170;
const PASSAGE_BYTES = 5000;
const GATED_SENTENCES = 6;

/**
 * Claims that all need the model.
 * @param {number} first
 * @param {number} count
 */
function request(first, count) {
  const people = Array.from({ length: count }, (_, index) => person(first + index));
  return {
    source: people.map(({ paragraph }) => paragraph).join("\n\n"),
    claims: people.map(({ name, city }) => `${name} got an education in ${city}.`),
  };
}

export async function run() {
  const rows = [["Measure", "Figure", "Target"], ...(await health()), ...(await threads()), ...(await knowledgeBase())];
  printTable("Under load", rows);
}

/**
 * Keeps every client busy while `measure` runs.
 * @template T
 * @param {(body: ReturnType<typeof request>) => Promise<unknown>} send
 * @param {() => Promise<T>} measure
 */
async function underLoad(send, measure) {
  let isOver = false;
  let sent = 0;
  const client = async () => {
    while (!isOver) await send(request(sent++, 1));
  };
  const clients = Promise.all(Array.from({ length: CLIENTS }, client));
  const [figure] = await Promise.all([measure().finally(() => (isOver = true)), clients]);
  return figure;
}

/**
 * How long each of many probes took, one after another, over LOAD_MS.
 * @param {() => Promise<unknown>} probe
 */
async function probeTimes(probe, pauseMs = 0) {
  const all = [];
  for (const end = performance.now() + LOAD_MS; performance.now() < end; pauseMs && (await sleep(pauseMs))) {
    all.push(await time(probe));
  }
  return all;
}

async function health() {
  const args = [join(distDir, "lib/cli/main.js"), "serve", "--public", "--port", "0"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  try {
    const [line] = await once(createInterface(server.stderr), "line");
    const url = /http:\S+/.exec(line)?.[0];
    const ask = async (/** @type {string} */ path, /** @type {RequestInit} */ init = {}) => {
      const response = await fetch(url + path, init);
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
      return response.json();
    };
    await ask("/health");
    const waits = await underLoad(
      (body) => ask("/v1/claims", { method: "POST", body: JSON.stringify(body) }),
      () => sleep(WARM_UP_MS).then(() => probeTimes(() => ask("/health"), PROBE_EVERY_MS)),
    );
    return [
      [`/health under ${CLIENTS} busy clients, median`, milliseconds(median(waits)), ""],
      [`The slowest of ${waits.length}`, milliseconds(Math.max(...waits)), "50 ms"],
    ];
  } finally {
    server.kill();
    await once(server, "close");
  }
}

async function threads() {
  const verifiers = await Promise.all([1, 2].map((threads) => createVerifier({ threads })));
  const [one, two] = verifiers;
  // The verifier is new, so this includes starting its threads and loading its model.
  const gaps = await underLoad(
    (body) => one.verifyClaims(body),
    () => probeTimes(() => sleep(1)),
  );
  await underLoad(
    (body) => two.verifyClaims(body),
    () => sleep(WARM_UP_MS),
  );

  const plan = { rounds: 3, warmUp: 0 };
  const together = Array.from({ length: 2 * CLIENTS }, (_, index) => request(index, 1));
  const many = await interleave(
    verifiers.map((verifier) => () => Promise.all(together.map((body) => verifier.verifyClaims(body)))),
    plan,
  );
  const single = await interleave(
    verifiers.map((verifier) => () => verifier.verifyClaims(request(0, CLAIMS_IN_ONE_REQUEST))),
    plan,
  );
  for (const verifier of verifiers) verifier.dispose();
  const gain = (/** @type {number[]} */ [slow, fast]) =>
    `${times(slow / fast)} (${milliseconds(slow)} to ${milliseconds(fast)})`;
  return [
    [
      `The longest stall of the event loop, ${CLIENTS} callers from a cold start`,
      milliseconds(Math.max(...gaps)),
      "20 ms",
    ],
    [`Two threads against one, ${together.length} requests at once`, gain(many), "1.7×"],
    [`Two threads against one, one request of ${CLAIMS_IN_ONE_REQUEST} claims`, gain(single), "1.7×"],
  ];
}

async function knowledgeBase() {
  const passages = Array.from({ length: PASSAGES }, (_, index) => ({
    id: `page-${index}`,
    text: biographies(PASSAGE_BYTES, 40 * index),
  }));
  const sentence = (/** @type {number} */ index) => `${person(index).name} was born in ${person(index).born}. `;
  const verifier = await createVerifier({ nli: false, require_citations: false });
  await verifier.verifyAnswer({ passages: [person(0).paragraph], answer: sentence(0) });
  const answer = (/** @type {number} */ index) => verifier.verifyAnswer({ passages, answer: sentence(index) });
  const first = await time(() => answer(0));
  const [later] = await interleave([answer], { rounds: 5, warmUp: 0 });
  const gated = await time(async () => {
    const text = Array.from({ length: GATED_SENTENCES }, (_, index) => sentence(index)).join("");
    const words = new Blob([text]).stream().pipeThrough(new TextDecoderStream());
    await words.pipeThrough(createGate(verifier, { passages })).pipeTo(new WritableStream());
  });
  verifier.dispose();
  const size = `${(PASSAGES * PASSAGE_BYTES) / 1000} KB`;
  return [
    [`An answer against ${size} of passages, with Tier 2 off: the first call`, milliseconds(first), ""],
    ["Each later call", milliseconds(later), ""],
    [`${GATED_SENTENCES} sentences through the gate`, milliseconds(gated), ""],
  ];
}
