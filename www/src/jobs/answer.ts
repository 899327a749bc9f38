import { defineJob } from "../job.js";
import { formatJson, placeWithin, valuePlaces } from "../json.js";
import { PASSAGES, passageFinder } from "../passages.js";
import type { Evidence } from "../veracade.js";
import { explain } from "./explain.js";

const CONVERSATION = [
  { role: "user", content: "Where is order A-4417, and what did it come to?" },
  {
    role: "assistant",
    tool_calls: [{ id: "call_1", type: "function", function: { name: "get_order", arguments: "{}" } }],
  },
  {
    role: "tool",
    tool_call_id: "call_1",
    content: JSON.stringify({
      order: "A-4417",
      status: "shipped",
      carrier: "DHL",
      subtotal: "$84.00",
      shipping: "$6.50",
    }),
  },
];

export const answer = defineJob({
  id: "answer",
  title: "Answer",
  blurb: "A chatbot's or an agent's reply, and its citations.",
  method: "verifyAnswer",
  inputs: [
    { name: "question", label: "Question", placeholder: "Optional", look: "short", isOptional: true },
    PASSAGES,
    {
      name: "messages",
      label: "Conversation and tool results (optional)",
      look: "code",
      isJson: true,
      isOptional: true,
    },
    { name: "answer", label: "Answer" },
  ],
  examples: {
    "A shop's help desk": {
      question: "Can I return an order, and what does shipping cost?",
      passages:
        "[1] Unused items can be returned within 30 days of delivery. We refund the original payment method.\n\n" +
        "[2] Shipping is free for orders over £50. Smaller orders cost £4.95 to ship.\n\n" +
        "[3] Our help line is open on weekdays from 9am to 5pm.",
      answer:
        "Thanks for asking! Unused items can be returned within 60 days of delivery [1]. The money goes back to " +
        "your original payment method [1]. Shipping is free [2]. The help line is open on weekdays from 9am to 5pm [2].",
    },
    "An agent with tool results": {
      messages: formatJson(CONVERSATION),
      answer:
        "Order A-4417 has shipped. The subtotal was $84.00 and shipping was $6.50, so the total is $90.50. " +
        "The tracking number is 7731902846. I have refunded the shipping.",
    },
    "One wrong figure": {
      question: "How much storage does the Team plan have, and how long are backups kept?",
      passages: "[1] The Team plan includes 250 GB of storage.\n[2] Backups are kept for 35 days.",
      answer: "The Team plan includes 250 GB of storage [1]. Backups are kept for 90 days [2].",
    },
  },
  outcome(result, texts) {
    const inPassages = passageFinder(texts.passages);
    const turns = valuePlaces("messages", texts.messages);
    const placeOf = (evidence: Evidence) => {
      const turn = /^messages\[(\d+)\]/.exec(evidence.source_id ?? "")?.[1];
      return turn ? placeWithin(texts.messages, turns.get(`/${turn}`), evidence) : inPassages(evidence);
    };
    const items = result.claims.map((claim) => ({
      ...claim,
      ...explain(claim, "answer"),
      label: claim.text,
      verdict: claim.grounding.replace("_", " "),
      advice: result.revision_notes.filter((note) => note.claim === claim.text).map((note) => note.suggestion),
      claim: { input: "answer", start: claim.start, end: claim.end },
      evidence: claim.evidence.flatMap((evidence) => placeOf(evidence) ?? []),
    }));
    return {
      passed: result.passed,
      headline: `Verdict: ${result.verdict}, risk ${result.hallucination_risk}`,
      items,
      notes: [
        ...result.rejection_reasons.map((reason) => `Rejected: ${reason}`),
        ...result.human_review.reasons.map((reason) => `For a person to review: ${reason}`),
      ],
      correction: result.corrected_answer ? { input: "answer", text: result.corrected_answer } : undefined,
      usage: result.usage,
    };
  },
});
