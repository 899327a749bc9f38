import type { CallOptions } from "../../call.js";
import { reviewTranslation } from "../../review/translation.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import type { Context } from "../command.js";
import { applyBaseline } from "../translation/baseline.js";
import { type Catalogue, checkCatalogues } from "../translation/catalogue.js";
import { readCatalogues } from "../translation/files.js";
import { given, SHARED_FLAGS, sharedFields, type WithTermbase, withGlossary } from "../translation/flags.js";
import { renderCatalogues, renderReport } from "../translation/render.js";
import { reviewStrings } from "../translation/review.js";
import { type FileOutcome, refuseForRequests, sarifCommand } from "../translation/sarif.js";
import { covers } from "../translation/termbase.js";

type Request = RequestOf<"translation"> & WithTermbase;

export const translation = sarifCommand<Request, ResultOf<"translation">>({
  summary: "Check a translation, or an app's translated strings, against the source",
  usage: "[FILE|-] | SOURCE TARGET | FOLDER",
  details:
    "FILE is a request with source_text and hypothesis_text, or a PO, XLIFF or .xcstrings file. " +
    "SOURCE and TARGET are two catalogues (JSON, YAML, ARB, Android XML, .strings), or two .txt, .md or .html files. " +
    "FOLDER holds the catalogues of every language.",
  flags: {
    ...SHARED_FLAGS,
    style: { value: "STYLE", help: "neutral, formal, instructional or conversational" },
    syntax: { value: "SYNTAX", help: "icu, icu_unescaped, printf or no_printf (default: from the file)" },
  },
  examples: [
    "veracade translation request.json",
    "veracade translation locales/en.json locales/de.json --glossary terms.csv --style formal",
    "veracade translation de.po",
    "veracade translation locales --baseline accepted.json --format sarif",
  ],
  verify: (verifier, request, options) =>
    verifier.verifyTranslation(withGlossary(request, request?.target_lang), options),
  passed: (result) => result.notes.passed,
  render: renderReport,
  review: reviewTranslation,
  defaults,
  checkFiles,
});

async function defaults(context: Context, ...languages: unknown[]): Promise<Partial<Request>> {
  const [style, syntax] = [context.value("style") as Request["style"], context.value("syntax") as Request["syntax"]];
  return {
    ...(await sharedFields(context, ...languages)),
    ...given({ target_lang: context.value("lang"), style, syntax }),
  };
}

async function checkFiles(context: Context, options: CallOptions): Promise<FileOutcome | undefined> {
  const catalogues = await readCatalogues(context);
  if (!catalogues) return refuseForRequests(context);
  const areSeveral = catalogues.some(({ label }) => label);
  const completer = async ({ source_lang, target_lang }: Catalogue) => {
    const fields = await defaults(context, target_lang, source_lang);
    if (areSeveral) Object.assign(fields, { target_lang }, glossaryFor(fields, target_lang));
    return (request: Request) => withGlossary({ ...request, ...fields }, fields.target_lang ?? request.target_lang);
  };
  const { strings, ...checked } = await checkCatalogues(catalogues, await context.verifier(), completer, options);
  const scopes = catalogues.map(({ file, target_lang }) => ({ file, language: target_lang }));
  const { passed, ...rest } = await applyBaseline(context, checked.findings, scopes);
  const result = { passed, ...checked, ...rest };
  return {
    ...result,
    result,
    render: (terminal) => renderCatalogues(result, terminal, areSeveral),
    reviews: () => reviewStrings(strings, result.findings),
  };
}

/** Among several languages, one that the glossary has no column for is checked without it. */
function glossaryFor({ termbase }: WithTermbase, language: string | undefined): WithTermbase {
  return termbase && !covers(termbase, language) ? { termbase: [] } : {};
}
