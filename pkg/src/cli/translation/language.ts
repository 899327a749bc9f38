// Languages as file names and column headings give them. The demo runs this in a browser.

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const TAG = /^[a-z]{2,3}(-([a-z]{2}|hans|hant|latn|cyrl|\d{3}))*$/;
const ENDING = /[_-]([a-z]{2,3}(?:[_-](?:[A-Z]{2}|Han[st]|Latn|\d{3}))*)$/;
const TITLED = /(-[a-z]+|_\w+_[a-z]+)\.(srt|vtt|webvtt|txt|mdx?|markdown|html?)$/i;
/** Language codes that more often mean something else in a name or heading. */
const FALSE_FRIENDS = ["to", "in", "as", "or", "my", "an"];
const LONGER_CODES = ["ast", "ceb", "ckb", "fil", "haw", "kab", "yue"];

/** The tag that the text is, in lower case: `pt-br` for `pt_BR`. */
export function asTag(text: string): string | undefined {
  const tag = text.trim().toLowerCase().replaceAll("_", "-");
  if (!TAG.test(tag) || FALSE_FRIENDS.includes(tag)) return undefined;
  const language = primary(tag);
  // Nearly any three letters name some language.
  return (language.length === 2 ? NAMES.of(language) : LONGER_CODES.includes(language)) ? tag : undefined;
}

/** The language without its region. */
export function primary(tag: string): string {
  return tag.toLowerCase().split(/[-_]/)[0] ?? "";
}

/** The language that a folder is named for: `de`, `pt_BR`, `de.lproj`, `values-pt-rBR` or `values-b+sr+Latn`. */
export function languageOfFolder(name: string): string | undefined {
  const android = /^values-(?:b\+(.+)|([a-z]{2,3})(?:-r([A-Z]{2}))?)$/.exec(name);
  if (!android) return asTag(name.replace(/\.lproj$/, ""));
  const tag = android.slice(1).filter(Boolean).join("-").replaceAll("+", "-");
  // Android keeps the withdrawn codes of Indonesian and Hebrew. `car` is a kind of device.
  return tag === "car" ? undefined : tag.toLowerCase().replace(/^in\b/, "id").replace(/^iw\b/, "he");
}

/** The language in a file's name, such as `de.json`, `app_pt_BR.arb` or `film.fr.srt`, and the name without it. */
export function languageOfName(name: string): { language: string; rest: string } | undefined {
  const parts = name.split(".");
  const stems = parts.slice(0, -1).reverse();
  // The last word of a title is no language: `how-we-did-it.srt`.
  const endings = TITLED.test(name) ? [] : stems.map((part) => ENDING.exec(part)?.[1] ?? "");
  const written = [...stems, ...endings].find(asTag);
  if (!written) return undefined;
  const at = name.lastIndexOf(`${written}.`);
  return { language: asTag(written) ?? "", rest: `${name.slice(0, at)}*${name.slice(at + written.length)}` };
}

/** The language of a file, by its name or its folder: `de/common.json`, `de/LC_MESSAGES/app.po`. */
export function languageOfPath(path: string): string | undefined {
  const [name = "", folder = ""] = path
    .split(/[\\/]/)
    .filter((part) => part !== "LC_MESSAGES")
    .reverse();
  const [inName, inFolder] = [languageOfName(name), languageOfFolder(folder)];
  // `de/sign_up_it.json` is German.
  return inName && !(inFolder && /[_-]\*/.test(inName.rest)) ? inName.language : inFolder;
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
