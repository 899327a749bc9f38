// Languages as file names and column headings give them.
import { sep } from "node:path";

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const TAG = /^[a-z]{2}(-([a-z]{2}|hans|hant|latn|cyrl|\d{3}))*$/;
/** Language codes that more often mean something else in a name or heading. */
const FALSE_FRIENDS = ["to", "in", "as", "or", "my", "an"];

/** The tag that the text is, in lower case: `pt-br` for `pt_BR`. */
export function asTag(text: string): string | undefined {
  const tag = text.trim().toLowerCase().replaceAll("_", "-");
  return TAG.test(tag) && !FALSE_FRIENDS.includes(tag) && NAMES.of(primary(tag)) ? tag : undefined;
}

/** The language without its region. */
export function primary(tag: string): string {
  return tag.toLowerCase().split(/[-_]/)[0] ?? "";
}

/** The language in `de.json`, `app_pt_BR.arb`, `film.fr.srt` or `de/common.json`. */
export function languageOfPath(path: string): string | undefined {
  const [name = "", folder = ""] = path.split(sep).reverse();
  const parts = name.split(".").slice(0, -1).reverse();
  const endings = parts.map((part) => /_([a-z]{2}(?:_[A-Z]{2})?)$/.exec(part)?.[1] ?? "");
  return [...parts, ...endings, folder].map(asTag).find(Boolean);
}

let tagsByName: Map<string, string> | undefined;

/** The language of a heading such as `de`, `German` or `German (de-CH)`. */
export function languageOfHeading(heading: string): string | undefined {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  tagsByName ??= new Map(
    Intl.PluralRules.supportedLocalesOf(letters.flatMap((first) => letters.map((second) => first + second))).flatMap(
      (tag) =>
        [NAMES, new Intl.DisplayNames(tag, { type: "language" })].map(
          (names) => [names.of(tag)?.toLowerCase() ?? tag, tag] as const,
        ),
    ),
  );
  const [name = "", bracketed = ""] = heading.toLowerCase().split(/[()[\]]/);
  return asTag(name) ?? tagsByName.get(name.trim()) ?? asTag(bracketed);
}
