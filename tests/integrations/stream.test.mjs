import assert from "node:assert/strict";
import { it } from "node:test";
import { createGate } from "../../pkg/dist/lib/integrations/stream.js";
import { createVerifier } from "../support/veracade.mjs";
import { collect, OPENS, PARAPHRASE, passages, TICKETS, WRONG_PRICE } from "./evidence.mjs";

// Without the model a paraphrase stays in doubt.
const verifier = await createVerifier({ nli: false });

async function gate(chunks, options = {}, using = verifier) {
  const sentences = [];
  const stream = createGate(using, { passages, onSentence: (sentence) => sentences.push(sentence), ...options });
  return { text: (await collect(ReadableStream.from(chunks).pipeThrough(stream))).join(""), sentences };
}

it("by default it marks a doubtful sentence and holds back a refuted one", async () => {
  const input = `${OPENS} ${WRONG_PRICE} ${PARAPHRASE}\n`;
  const { text, sentences } = await gate([input]);
  assert.equal(text, `${OPENS} ${PARAPHRASE} [unverified]\n`);
  assert.deepEqual(
    sentences.map(({ outcome }) => outcome),
    ["verified", "refuted", "doubtful"],
  );
  for (const span of sentences.flatMap((sentence) => [sentence, ...sentence.claims])) {
    assert.equal(input.slice(span.start, span.end), span.text);
  }
});

it("with the model, a paraphrase is released", async () => {
  const paraphrase = "The guided tours are led by Dr. Okafor.";
  assert.equal((await gate([`${paraphrase} ${WRONG_PRICE}`], {}, await createVerifier())).text, `${paraphrase} `);
});

it("a sentence is released while the stream is still open", async () => {
  const { readable, writable } = createGate(verifier, { passages });
  writable.getWriter().write(`${OPENS} Tickets co`);
  assert.equal((await readable.getReader().read()).value, `${OPENS} `);
});

it("stopping ends the text before the sentence and cancels the source", async () => {
  let source;
  const cancelled = new Promise((cancel) => {
    source = new ReadableStream({ pull: (controller) => controller.enqueue(`${OPENS} ${WRONG_PRICE} `), cancel });
  });
  assert.deepEqual(await collect(source.pipeThrough(createGate(verifier, { passages, on_refuted: "stop" }))), [
    `${OPENS} `,
  ]);
  await cancelled;
});

it("evidence added in mid-stream counts from then on", async () => {
  const [cafe, added] = ["The cafe closes at 4 pm. ", { passages: ["The cafe closes at 4 pm."] }];
  const { sentences } = await gate([cafe, `${OPENS} `, added, cafe]);
  assert.deepEqual(
    sentences.map(({ outcome }) => outcome === "verified"),
    [false, true, true],
  );

  const stream = createGate(verifier);
  stream.addEvidence(added);
  assert.deepEqual(await collect(ReadableStream.from([cafe]).pipeThrough(stream)), [cafe]);
});

it("Markdown keeps its shape", async () => {
  const code = "```js\nconst price = 99. Tickets cost $99.\n\n| x |\n```\n";
  const { text } = await gate([
    `# Visiting\n\n- ${WRONG_PRICE}\n- ${TICKETS}\n\n${code}${OPENS} ${WRONG_PRICE}\n\n${TICKETS}`,
  ]);
  assert.equal(text, `# Visiting\n\n- ${TICKETS}\n\n${code}${OPENS} \n\n${TICKETS}`);
});

it("a lead-in goes with the last thing that it introduces", async () => {
  const shown = async (items) => (await gate([`Here is what I found:\n\n${items}\n\n${OPENS}`])).text;
  assert.equal(await shown(`- ${WRONG_PRICE}`), OPENS);
  assert.equal(await shown(`- ${WRONG_PRICE}\n- ${TICKETS}`), `Here is what I found:\n\n- ${TICKETS}\n\n${OPENS}`);
});

it("the fallback stands in for an answer of which no claim is left", async () => {
  const fallback = "Please ask at the desk.";
  assert.equal((await gate([WRONG_PRICE], { fallback })).text, fallback);
  assert.equal((await gate([`${WRONG_PRICE} ${OPENS}`], { fallback, on_refuted: "stop" })).text, fallback);
  assert.equal((await gate([`${WRONG_PRICE} ${OPENS}`], { fallback })).text, OPENS);
});

it("a line of code with an invented flag is held, and its fault points at the flag", async () => {
  const input = "```sh\ntours list --all\ntours list --free\n```\n";
  const { text, sentences } = await gate([input], { passages: ["Run `tours list --all`."] });
  assert.equal(text, "```sh\ntours list --all\n```\n");
  const [{ start, end }] = sentences.flatMap(({ claims }) => claims).flatMap(({ faults }) => faults);
  assert.equal(input.slice(start, end), "--free");
});

it("a table's rows are read with its header, and marked inside their last cell", async () => {
  const table = "| Ticket | Price |\n|---|---|\n| Adult | $12 |\n| Child | $5 |\n";
  const options = { passages: [table], on_refuted: "mark", mark: () => " (?)" };
  const { text } = await gate([table.replace("$5", "$7")], options, await createVerifier());
  assert.equal(text, table.replace("$5", "$7 (?)"));
});

it("the outcome does not depend on how the text is chunked, and no text is lost", async () => {
  const input = [
    `Hello! ${OPENS} [doc 1] ${WRONG_PRICE}[1] It costs $12.50, e.g. on Jan. 5. ${PARAPHRASE}\r\n`,
    `1. ${TICKETS}\n2. 🎟️ ${WRONG_PRICE}\n\n\n博物馆九点开门。门票21美元。`,
    `| A | B |\n|:-|-:|\n| 1 | 2 |\n~~~\ncode. More\n~~~\n| lone | 21 |\n${TICKETS} Then it`,
  ].join("\n");
  const whole = await gate([input]);
  for (const size of [1, 2, 3, 7, 31]) {
    const chunks = Array.from({ length: Math.ceil(input.length / size) }, (_, i) =>
      input.slice(i * size, (i + 1) * size),
    );
    assert.deepEqual(await gate(chunks), whole, `chunks of ${size}`);
  }
  assert.equal((await gate(input.split(""), { on_doubtful: "release", on_refuted: "release" })).text, input);
});

it("an endless line is checked in bounded pieces", async () => {
  const input = `x${"😀".repeat(6000)}`;
  const { text, sentences } = await gate([input], { on_doubtful: "release", on_refuted: "release" });
  assert.equal(text, input);
  assert.ok(sentences.length > 2 && sentences.every((sentence) => sentence.text.isWellFormed()));
});

it("an abort, bytes or a mistyped option is an error, never a release", async () => {
  await assert.rejects(gate([OPENS], { signal: AbortSignal.abort() }), { code: "aborted" });
  await assert.rejects(gate([new Uint8Array(1)]), /TextDecoderStream/);
  assert.throws(() => createGate(verifier, { on_refuted: "drop" }), /on_refuted/);
  assert.throws(() => createGate(verifier, { onRefuted: "stop" }), /onRefuted/);
});
