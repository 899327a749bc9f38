import { defineJob } from "../job.js";

/** A paragraph, after the "[id]" that may open it. */
const PASSAGE = /(?:\[([^\]\s]+)\]\s*)?(\S.*(?:\n.*\S.*)*)/g;

function readPassages(text: string): { id: string; text: string; start: number }[] {
  return [...text.matchAll(PASSAGE)].map(({ 0: whole, 1: id, 2: words = "", index }, place) => ({
    id: id ?? String(place + 1),
    text: words,
    start: index + whole.length - words.length,
  }));
}

export const answer = defineJob({
  id: "answer",
  title: "Answer",
  blurb: "A chatbot's answer and its citations.",
  method: "verifyAnswer",
  inputs: [
    { name: "question", label: "Question", look: "short" },
    { name: "passages", label: "Retrieved passages, a paragraph each" },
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
    "A museum guide": {
      question: "When did the museum open?",
      passages:
        "[1] The Tidewater Museum opened in 1987 in a former customs house.\n\n" +
        "[2] Its collection holds 4,310 ship models, most of them given by local families.",
      answer:
        "The Tidewater Museum opened in 1987 [1]. It has about 4,300 ship models [2]. " +
        "It won the European Museum Prize in 2004 [2].",
    },
  },
  request: (texts) => ({ ...texts, passages: readPassages(texts.passages).map(({ id, text }) => ({ id, text })) }),
  outcome(result, texts) {
    const starts = new Map(readPassages(texts.passages).map(({ id, start }) => [id, start]));
    const items = result.claims.map((claim) => ({
      ...claim,
      label: claim.text,
      verdict: claim.grounding.replace("_", " "),
      advice: result.revision_notes.filter((note) => note.claim === claim.text).map((note) => note.suggestion),
      claim: { input: "answer", start: claim.start, end: claim.end },
      evidence: claim.evidence.map(({ start, end, source_id }) => {
        const offset = starts.get(source_id ?? "") ?? 0;
        return { input: "passages", start: offset + start, end: offset + end };
      }),
    }));
    return {
      passed: result.passed,
      headline: `Verdict: ${result.verdict}, risk ${result.hallucination_risk}`,
      items,
      notes: result.human_review.reasons.map((reason) => `For a person to review: ${reason}`),
      usage: result.usage,
    };
  },
});
