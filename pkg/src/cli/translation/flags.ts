// What the flags of the translation and subtitles commands add to a request.
import type { GlossaryEntry } from "../../generated/types.js";
import type { Context } from "../command.js";
import type { Flags } from "../flags.js";
import { entriesFor, type Termbase } from "./termbase.js";

export const SHARED_FLAGS: Flags = {
  "source-lang": { value: "TAG", help: "The source's language (default: from the file, or detected)" },
  lang: { value: "TAG", help: "The translation's language (default: from the file, or detected)" },
  glossary: { value: "FILE", help: "Required and forbidden terms, in JSON, YAML, CSV, TSV or TBX" },
  baseline: { value: "FILE", help: "Findings that are accepted, and neither shown nor counted" },
  "update-baseline": { help: "Accept every finding of this run, in the --baseline file" },
};

/** A glossary file travels with each request, as the request's languages decide which of its terms apply. */
export interface WithTermbase {
  termbase?: Termbase;
  glossary?: GlossaryEntry[] | null;
  source_lang?: string | null;
}

/** The fields that have a value. */
export function given<Fields extends object>(fields: Fields): { [Name in keyof Fields]?: NonNullable<Fields[Name]> } {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as object;
}

/**
 * The request fields of `SHARED_FLAGS`, but for the language, which the two requests name differently.
 * `languages` are those of the files, and tell the code page of a glossary that is not Unicode.
 */
export async function sharedFields(context: Context, ...languages: unknown[]): Promise<WithTermbase> {
  const [path, source_lang] = [context.value("glossary"), context.value("source-lang")];
  const spoken = [context.value("lang"), ...languages, source_lang];
  const termbase = path === undefined ? undefined : await (await import("./glossary.js")).readGlossary(path, spoken);
  return given({ source_lang, termbase });
}

/** The request with the file's terms added to its own. */
export function withGlossary<Request extends WithTermbase>(request: Request, language: unknown): Request {
  if (!request?.termbase || !Array.isArray(request.glossary ?? [])) return request;
  const glossary = [...(request.glossary ?? []), ...entriesFor(request.termbase, request.source_lang, language)];
  return { ...request, termbase: undefined, glossary };
}
