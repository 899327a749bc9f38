import { VeracadeError } from "../../error.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import type { Context } from "../command.js";
import { naming, readBytes, readText } from "../input.js";
import { jobCommand } from "../job.js";
import { type Catalogue, checkCatalogue } from "../translation/catalogue.js";
import { given, SHARED_FLAGS, sharedFields, type WithTermbase, withGlossary } from "../translation/flags.js";
import { renderCatalogue, renderReport } from "../translation/render.js";

type Request = RequestOf<"translation"> & WithTermbase;

const PLAIN_TEXT = /\.(txt|md|html?)$/i;

export const translation = jobCommand<Request, ResultOf<"translation">>({
  summary: "Check a translation, or an app's translated strings, against the source",
  usage: "[FILE|-] | SOURCE TARGET",
  details:
    "FILE is a request with source_text and hypothesis_text, or a PO or XLIFF file. " +
    "SOURCE and TARGET are two JSON or YAML catalogues, or two .txt, .md or .html files.",
  flags: { ...SHARED_FLAGS, style: { value: "STYLE", help: "neutral, formal, instructional or conversational" } },
  examples: [
    "veracade translation request.json",
    "veracade translation locales/en.json locales/de.json --glossary terms.csv --style formal",
    "veracade translation de.po",
  ],
  verify: (verifier, request, options) =>
    verifier.verifyTranslation(withGlossary(request, request?.target_lang), options),
  passed: (result) => result.notes.passed,
  render: renderReport,
  defaults,
  async checkFiles(context, options) {
    const catalogue = await readCatalogue(context);
    if (!catalogue) return undefined;
    const fields = await defaults(context);
    const complete = (request: Request) =>
      withGlossary({ ...request, ...fields }, fields.target_lang ?? request.target_lang);
    const result = await checkCatalogue(catalogue, await context.verifier(), complete, options);
    return { result, passed: result.passed, render: (terminal) => renderCatalogue(result, terminal) };
  },
});

async function defaults(context: Context): Promise<Partial<Request>> {
  const style = context.value("style") as Request["style"];
  return { ...(await sharedFields(context)), ...given({ target_lang: context.value("lang"), style }) };
}

/** The parsers are loaded on need, as they take longer to load than a request takes to check. */
async function readCatalogue(context: Context): Promise<Catalogue | undefined> {
  const [first = "", second, third] = context.files;
  const language = context.value("lang");
  const isBilingual = (path: string) => /\.(pot?|xliff?|xlf)$/i.test(path);
  if (third !== undefined || (second !== undefined && context.files.some(isBilingual))) {
    throw new VeracadeError("invalid_input", "translation takes two catalogues, or one request, PO or XLIFF file");
  }
  if (second !== undefined && PLAIN_TEXT.test(first)) {
    return { units: [{ key: second, sources: [await readText(first)], target: await readText(second) }] };
  }
  if (second !== undefined)
    return (await import("../translation/json-catalogue.js")).readJsonCatalogues(first, second, language);
  if (!isBilingual(first)) return undefined;
  const bytes = await readBytes(first);
  return naming(first, async () =>
    /\.pot?$/i.test(first)
      ? (await import("../translation/po.js")).readPo(bytes, language)
      : (await import("../translation/xliff.js")).readXliff(bytes),
  );
}
