import { ANSWER_EXAMPLES } from "../examples/answer.js";
import { defineJob } from "../job.js";
import { PASSAGES } from "../passages.js";
import { reviewAnswer } from "../review.js";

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
  examples: ANSWER_EXAMPLES,
  review: reviewAnswer,
});
