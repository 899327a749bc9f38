/** What a model that declares no languages is taken to read. */
export const ENGLISH = ["en"];
/** Declares every language. */
export const ANY_LANGUAGE = "*";

const LANGUAGE_TAG = /^([a-z]{2,3})([-_][a-z\d]{1,8})*$/i;

/** The language of a tag such as `pt-BR`, or `*`; none if it is neither. */
export function languageOf(tag: unknown): string | undefined {
  if (typeof tag !== "string") return undefined;
  return tag === ANY_LANGUAGE ? tag : LANGUAGE_TAG.exec(tag.trim())?.[1]?.toLowerCase();
}

/** The distinct languages of a list of tags; none unless it is such a list, and not empty. */
export function readLanguages(tags: unknown): string[] | undefined {
  const languages = Array.isArray(tags) ? tags.map(languageOf) : [];
  return languages.length > 0 && languages.every((language) => language !== undefined)
    ? [...new Set(languages)]
    : undefined;
}
