import { basename } from "node:path";
import { VeracadeError } from "../../error.js";
import { reviewSubtitles } from "../../review/translation.js";
import type { SubtitlesInput } from "../../subtitles/bytes.js";
import type { ResultOf } from "../../verifier.js";
import type { Context } from "../command.js";
import { naming, readBytes } from "../input.js";
import { applyBaseline } from "../translation/baseline.js";
import { findingsOf } from "../translation/findings.js";
import { given, SHARED_FLAGS, sharedFields, type WithTermbase, withGlossary } from "../translation/flags.js";
import { languageOfPath } from "../translation/language.js";
import { renderReport } from "../translation/render.js";
import { problemsAmong } from "../translation/review.js";
import { type FileOutcome, refuseForRequests, sarifCommand } from "../translation/sarif.js";

type Request = SubtitlesInput & WithTermbase;

const SUBTITLE_FILE = /\.(srt|vtt|webvtt)$/i;
const UNSUPPORTED_FILE = /\.(ass|ssa|sub|sbv|ttml|dfxp|stl|scc)$/i;

export const subtitles = sarifCommand<Request, ResultOf<"subtitles">>({
  summary: "Check SRT or WebVTT subtitles, alone or against their source",
  details: "FILE is an .srt or .vtt file, or a request with subtitles and perhaps source_subtitles or transcript.",
  flags: { source: { value: "FILE", help: "The source subtitles (.srt, .vtt), or a transcript" }, ...SHARED_FLAGS },
  examples: [
    "veracade subtitles film.de.srt --source film.en.srt",
    "veracade subtitles talk.vtt --lang en --source talk.txt",
  ],
  verify: (verifier, request, options) => verifier.verifySubtitles(withGlossary(request, request?.lang), options),
  passed: (result) => result.notes.passed,
  render: renderReport,
  review: reviewSubtitles,
  defaults,
  async checkFiles(context, options): Promise<FileOutcome | undefined> {
    const [path = "", ...others] = context.files;
    if (UNSUPPORTED_FILE.test(path))
      throw new VeracadeError("invalid_input", `${path}: only SRT and WebVTT can be read`);
    if (!SUBTITLE_FILE.test(path) || others.length > 0) return refuseForRequests(context);
    const lang = languageOfPath(basename(path));
    const request: Request = {
      ...given({ lang, format: /vtt$/i.test(path) ? ("vtt" as const) : undefined }),
      ...(await defaults(context, lang)),
      task_id: basename(path),
      subtitles: await readBytes(path),
    };
    const verifier = await context.verifier();
    const result = await naming(path, () => verifier.verifySubtitles(withGlossary(request, request.lang), options));
    const place = { file: path, line: 1, language: request.lang ?? undefined, key: "" };
    const findings = findingsOf(result, place, []);
    const verdict = await applyBaseline(context, findings, [place]);
    return {
      ...verdict,
      result,
      render: (terminal) => renderReport(result, terminal, verdict),
      reviews: () => [reviewSubtitles(request, result, problemsAmong(findings, new Set(verdict.findings), result))],
    };
  },
});

async function defaults(context: Context, lang?: string): Promise<Partial<Request>> {
  const path = context.value("source");
  const source = path !== undefined && {
    [SUBTITLE_FILE.test(path) ? "source_subtitles" : "transcript"]: await readBytes(path),
    ...given({ source_lang: languageOfPath(basename(path)) }),
  };
  return { ...source, ...(await sharedFields(context, lang)), ...given({ lang: context.value("lang") }) };
}
