// Claims and answers through the built package, with the real model.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";
import { judgeByLabels } from "./labelled-judge.mjs";

const verifier = await createVerifier({ require_citations: false });
after(() => verifier.dispose());

const passages = [
  { id: "1", text: "Returns are accepted within 30 days of delivery. Refunds go to the original payment method." },
  { id: "2", text: "The Pro plan costs $20 per month. It includes SSO and priority support." },
  { id: "3", text: "The Basic plan is free. It includes 2 GB of storage." },
  { id: "4", text: "The update may cause data loss on older phones. Support is available by email on weekdays." },
  {
    id: "5",
    text: "The cafe is on the third floor. Dogs are not allowed in the cafe. Parking is behind the building.",
  },
];

for (const answer of [
  "You have 30 days from delivery to return an item.",
  "Pro is $20 a month, and it comes with SSO.",
  "The Pro plan includes:\n- SSO\n- Priority support",
  "| Plan | Price |\n|---|---|\n| Pro | $20 per month |",
  "Older phones might lose data after the update.",
  "You can park behind the building.",
]) {
  test(`passes: ${JSON.stringify(answer)}`, async () => {
    const result = await verifier.verifyAnswer({ passages, answer });
    assert.equal(result.verdict, "pass", JSON.stringify(result.revision_notes));
  });
}

for (const answer of [
  "You have 60 days to return an item.",
  "Refunds are issued as store credit.",
  "The Basic plan is free. It includes SSO and priority support.",
  "The Pro plan costs $20 per year.",
  "Support is available by phone on weekdays.",
  "Dogs are allowed in the cafe.",
  "Parking is free.",
  "The cafe has a rooftop terrace with sea views.",
  "I have refunded your order.",
]) {
  test(`does not pass: ${answer}`, async () => {
    const result = await verifier.verifyAnswer({ passages, answer });
    assert.notEqual(result.verdict, "pass");
    assert.ok(result.revision_notes.length > 0);
  });
}

test("a yes or no is read against the question", async () => {
  const question = "Can I bring dogs into the cafe?";
  assert.equal((await verifier.verifyAnswer({ question, passages, answer: "No, you can't." })).passed, true);
  assert.equal((await verifier.verifyAnswer({ question, passages, answer: "Yes, you can." })).passed, false);
});

test("certainty that the source hedges gets its own note", async () => {
  const result = await verifier.verifyAnswer({ passages, answer: "The update causes data loss on older phones." });
  assert.match(result.revision_notes[0].issue, /more certain than its source/);
});

const TEN_SENTENCES = [
  "You have 30 days from delivery to return an item [1], and we pay refunds to the original method [2].",
  "Pro is $20 a month [3]; it comes with SSO [1].",
  "Priority support is part of Pro [4].",
  "Basic costs nothing [2].",
  "Basic gives you 2 GB of storage [2].",
  "Older phones might lose data after the update [5].",
  "You can email support on weekdays [2].",
  "You will find the cafe on floor three [1, 5].",
  "The cafe does not admit dogs [4].",
  "You can park behind the building [3].",
].join(" ");

test("ten sentences cost at most twenty calls, and none when quoted", async () => {
  const { usage } = await verifier.verifyAnswer({ passages, answer: TEN_SENTENCES });
  assert.ok(usage.nli_calls > 0 && usage.nli_calls <= 20, `${usage.nli_calls} calls`);
  const quoted = await verifier.verifyAnswer({ passages, answer: passages.map(({ text }) => text).join(" ") });
  assert.deepEqual([quoted.claims.length, quoted.usage.nli_calls, quoted.verdict], [11, 0, "pass"]);
});

test("the order of passages changes nothing", async () => {
  const forwards = await verifier.verifyAnswer({ passages, answer: TEN_SENTENCES });
  const backwards = await verifier.verifyAnswer({ passages: passages.toReversed(), answer: TEN_SENTENCES });
  for (const found of backwards.claims.flatMap((claim) => claim.evidence)) {
    found.passage_index = passages.length - 1 - found.passage_index;
  }
  assert.deepEqual(backwards, forwards);
});

test("offsets slice back to claims and evidence", async () => {
  const text = "🙂 图书馆九点开门。Le café ferme à midi.";
  const answer = "## 🙂\n\n图书馆九点开门【7】。 Le café ferme à midi [7].";
  const { claims } = await verifier.verifyAnswer({ passages: [{ id: 7, text }], answer });
  assert.equal(claims.length, 2);
  for (const claim of claims) {
    assert.equal(answer.slice(claim.start, claim.end), claim.text);
    assert.equal(text.slice(claim.evidence[0].start, claim.evidence[0].end), claim.evidence[0].text);
  }
});

test("passages may be strings, LangChain documents or records", async () => {
  const result = await verifier.verifyAnswer({
    passages: [
      "Tea is free.",
      { pageContent: "Cake costs £3.", metadata: { id: "menu" } },
      { item: "Soup", hot: null },
    ],
    answer: "Tea is free [1]. Cake costs £3 [menu]. Soup is hot [3].",
  });
  assert.deepEqual(
    result.claims.map((claim) => [claim.grounding, claim.evidence[0].source_id]),
    [
      ["grounded", "1"],
      ["grounded", "menu"],
      ["ungrounded", "3"],
    ],
  );
});

test("tool results are read in the Anthropic and AI SDK forms", async () => {
  const anthropic = (is_error) => [
    { role: "assistant", content: [{ type: "tool_use", id: "t", name: "cancel_order", input: { id: "A17" } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "done", is_error }] },
  ];
  const aiSdk = (isError) => {
    const output = { type: isError ? "error-text" : "text", value: "done" };
    return [{ role: "tool", content: [{ type: "tool-result", toolCallId: "t", toolName: "cancelOrder", output }] }];
  };
  for (const messages of [anthropic, aiSdk]) {
    for (const failed of [false, true]) {
      const result = await verifier.verifyAnswer({ messages: messages(failed), answer: "I've cancelled your order." });
      assert.equal(result.passed, !failed);
    }
  }
});

test("claims past the model's budget are listed as unchecked", async () => {
  const sparing = await createVerifier({ max_nli_tokens: 100, require_citations: false });
  const { claims, verdict } = await sparing.verifyAnswer({ passages, answer: TEN_SENTENCES });
  assert.equal(claims.length, 12);
  assert.equal(claims.at(-1).grounding, "unchecked");
  assert.match(claims.at(-1).reason, /max_nli_tokens/);
  assert.notEqual(verdict, "pass");
  sparing.dispose();
});

test("only doubtful claims go to the judge, and doubt_width moves the band", async () => {
  const request = { source: passages[0].text, claims: ["Items can be returned within 30 days of delivery."] };
  const asked = async (options) => {
    const judge = ({ claims }) => claims.map(() => ({ verdict: "supported", quote: "within 30 days of delivery" }));
    const judged = await createVerifier({ judge, ...options });
    const { claims, usage } = await judged.verifyClaims(request);
    judged.dispose();
    return [claims[0].status, claims[0].tier, usage.judge_calls];
  };
  assert.deepEqual(await asked({}), ["supported", 2, 0]);
  assert.deepEqual(await asked({ doubt_width: 10 }), ["supported", 3, 1]);
  assert.deepEqual(await asked({ doubt_width: 10, max_judge_calls: 0 }), ["uncertain", 2, 0]);
});

test("a bad request is refused by the name of its field", async () => {
  await assert.rejects(verifier.verifyAnswer({ answer: "Yes." }), { code: "invalid_input", message: /passages/ });
  await assert.rejects(verifier.verifyAnswer({ passages: [3], answer: "" }), { message: /passages\[0\]/ });
  await assert.rejects(verifier.verifyAnswer({ passages, answer: "", as_of: "soon" }), { message: /as_of/ });
  await assert.rejects(createVerifier({ medium_threshold: 0.9 }), { code: "invalid_option" });
});

test("no mixture of marks and scripts breaks the splitter", async () => {
  const lexical = await createVerifier({ nli: false });
  const parts =
    "[|]|[1]|【|】|(Passage 1)|\n|\n- |\n\n| |. |; |, but |:|**|`|```|---|Yes|It |is |no |é|東|🙂|3|$|?".split("|");
  parts.push("|", "|\n|---|\n|", "The Pro plan ", "I have ");
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return parts[seed % parts.length];
  };
  for (let round = 0; round < 300; round++) {
    const [answer, question, text] = [30, 6, 20].map((length) => Array.from({ length }, pick).join(""));
    const { claims } = await lexical.verifyAnswer({ question, passages: [text, passages[1]], answer });
    for (const claim of claims) assert.equal(answer.slice(claim.start, claim.end), claim.text);
  }
  lexical.dispose();
});

test("with a judge that is always right, a reworded answer passes and its twin does not", async () => {
  const passages = ["Lockers are rented by the week. A deposit of £10 is returned with the key."];
  const pair = (good, bad) => ({ question: "Is the deposit refunded?", passages, good, bad });
  const { good, bad } = await judgeByLabels([
    pair("Hand in the key and your £10 is yours again.", "Hand in the key and your £15 is yours again."),
    pair("Good news! The deposit comes back with the key.", "Good news! The deposit comes back by post."),
  ]);
  assert.deepEqual([good, bad], [1, 0]);
});

test("what sounds like chat is a claim if it has the evidence's words and the model reads them against it", async () => {
  const request = {
    question: "Anything else?",
    passages: ["Customers must not keep a copy of the signed contract."],
    answer: "I'd keep a copy of the contract.",
    require_citations: false,
  };
  const counts = [];
  for (const contradiction of [0.9, 0.1]) {
    const predict = () => ({ entailment: 0.01, contradiction, neutral: 0.99 - contradiction });
    const { claims, skipped } = await (await createVerifier({ nli: { predict } })).verifyAnswer(request);
    counts.push([claims.length, skipped.length]);
  }
  assert.deepEqual(counts, [
    [1, 0],
    [0, 1],
  ]);
});
