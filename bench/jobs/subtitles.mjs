import { sentencePair } from "./translation.mjs";

const CUES = 1000;
const CUE_MS = 6000;

/** @param {number} ms */
const clock = (ms) => new Date(ms).toISOString().slice(11, 23).replace(".", ",");

/**
 * @param {number} scale
 * @param {(index: number) => string} text
 */
const lines = (scale, text) => Array.from({ length: CUES * scale }, (_, index) => text(index));

/** @param {string[]} texts */
const srt = (texts) =>
  texts
    .map((text, index) => `${index + 1}\n${clock(index * CUE_MS)} --> ${clock((index + 1) * CUE_MS)}\n${text}\n`)
    .join("\n");

/** @type {[name: string, request: (scale: number) => unknown][]} */
const CASES = [
  [
    "1,000 cues against source cues",
    (scale) => ({
      subtitles: srt(lines(scale, (index) => sentencePair(index).target)),
      source_subtitles: srt(lines(scale, (index) => sentencePair(index).source)),
    }),
  ],
  [
    "1,000 cues against a transcript on one line",
    (scale) => {
      const said = lines(scale, (index) => sentencePair(index).source);
      return { subtitles: srt(said), transcript: said.join(" ") };
    },
  ],
  ["one cue 1,000 times", (scale) => ({ subtitles: srt(lines(scale, () => sentencePair(0).source)) })],
];

/** @type {import("../jobs.mjs").JobCase[]} */
export default CASES.map(([name, request]) => ({ name, method: "verifySubtitles", request }));
