import { defineJob } from "../job.js";
import { reportOutcome } from "./report.js";

const ENGLISH = `1
00:00:01,000 --> 00:00:03,500
The last ferry leaves in 20 minutes.

2
00:00:04,000 --> 00:00:06,000
Then we have to hurry.`;

const GERMAN = `1
00:00:01,000 --> 00:00:03,500
Die letzte Fähre geht in 40 Minuten.

2
00:00:04,000 --> 00:00:04,600
Dann müssen wir uns beeilen.

3
00:00:12,000 --> 00:00:15,000
Vielen Dank fürs Zuschauen!`;

const CAPTIONS = `WEBVTT

00:01.000 --> 00:04.000
Welcome back to the workshop, where today we are fixing a chair.

00:03.500 --> 00:06.000
First, take off the seat.

00:09.000 --> 00:07.000
Now glue the legs.`;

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
  examples: {
    "A translated scene": { lang: "de", subtitles: GERMAN, source_subtitles: ENGLISH },
    "Automatic captions": { lang: "en", subtitles: CAPTIONS },
  },
  defaults: { task_id: "demo" },
  outcome: (report) => reportOutcome(report, "source_subtitles", "subtitles"),
});
