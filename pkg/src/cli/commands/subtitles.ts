import { basename } from "node:path";
import { VeracadeError } from "../../error.js";
import type { SubtitlesInput } from "../../subtitles/bytes.js";
import type { ResultOf } from "../../verifier.js";
import type { Context } from "../command.js";
import { naming, readBytes } from "../input.js";
import { jobCommand } from "../job.js";
import { given, SHARED_FLAGS, sharedFields, type WithTermbase, withGlossary } from "../translation/flags.js";
import { languageOfPath } from "../translation/language.js";
import { renderReport } from "../translation/render.js";

type Request = SubtitlesInput & WithTermbase;

const SUBTITLE_FILE = /\.(srt|vtt|webvtt)$/i;
const UNSUPPORTED_FILE = /\.(ass|ssa|sub|sbv|ttml|dfxp|stl|scc)$/i;

export const subtitles = jobCommand<Request, ResultOf<"subtitles">>({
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
  defaults,
  async checkFiles(context, options) {
    const [path = "", ...others] = context.files;
    if (UNSUPPORTED_FILE.test(path))
      throw new VeracadeError("invalid_input", `${path}: only SRT and WebVTT can be read`);
    if (!SUBTITLE_FILE.test(path) || others.length > 0) return undefined;
    const request: Request = {
      ...given({ lang: languageOfPath(basename(path)), format: /vtt$/i.test(path) ? ("vtt" as const) : undefined }),
      ...(await defaults(context)),
      task_id: basename(path),
      subtitles: await readBytes(path),
    };
    const verifier = await context.verifier();
    const result = await naming(path, () => verifier.verifySubtitles(withGlossary(request, request.lang), options));
    return { result, passed: result.notes.passed, render: (terminal) => renderReport(result, terminal) };
  },
});

async function defaults(context: Context): Promise<Partial<Request>> {
  const path = context.value("source");
  const source = path !== undefined && {
    [SUBTITLE_FILE.test(path) ? "source_subtitles" : "transcript"]: await readBytes(path),
    ...given({ source_lang: languageOfPath(basename(path)) }),
  };
  return { ...source, ...(await sharedFields(context)), ...given({ lang: context.value("lang") }) };
}
