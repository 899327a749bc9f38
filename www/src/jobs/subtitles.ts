import { SUBTITLES_EXAMPLES } from "../examples/subtitles.js";
import { defineJob } from "../job.js";
import { reviewSubtitles } from "../review.js";

export const subtitles = defineJob({
  id: "subtitles",
  title: "Subtitles",
  blurb: "Timing, reading speed and invented lines.",
  method: "verifySubtitles",
  inputs: [
    { name: "lang", label: "Language", placeholder: "Detected", look: "short", isOptional: true },
    { name: "source_lang", label: "Source's language", placeholder: "Detected", look: "short", isOptional: true },
    { name: "subtitles", label: "Subtitles (SRT or WebVTT)", look: "code", language: "lang" },
    {
      name: "source_subtitles",
      label: "Source subtitles (optional)",
      look: "code",
      isOptional: true,
      language: "source_lang",
    },
  ],
  examples: SUBTITLES_EXAMPLES,
  defaults: { task_id: "demo" },
  review: reviewSubtitles,
});
