// Android's string resources.
import { XmlCdata, XmlElement, XmlText } from "@rgrove/parse-xml";
import { VeracadeError } from "../../error.js";
import { QUOTED, unescaped } from "./escapes.js";
import { languageOfPath } from "./language.js";
import type { Entry } from "./plurals.js";
import type { Strings } from "./strings.js";
import { children, localName, readXml } from "./xml.js";

/** `@string/name` and `?attr/name` stand for another resource. */
const REFERENCE = /^\s*[@?][\w:.+]+(\/[\w.]+)?\s*$/;
/** An escape, a quoted stretch, or one of the characters that mean something outside both. */
const PIECE = new RegExp(String.raw`\\[^]|${QUOTED}|[ \t\r\n]+|['"]`, "g");

/** Reads strings, plurals (`name.one`) and arrays (`name[0]`). */
export function readAndroid(path: string, bytes: Uint8Array): Strings {
  const { root, lineOf } = readXml(bytes);
  if (root.name !== "resources") {
    throw new VeracadeError("invalid_input", `unknown format: XML whose root is <${root.name}>, not <resources>`);
  }
  const [byKey, plurals, fixed] = [new Map<string, Entry>(), new Set<string>(), new Set<string>()];
  for (const resource of children(root)) {
    const { name = "", product = "default", translatable, formatted } = resource.attributes;
    const add = (key: string, element: XmlElement) => {
      const written = content(element);
      if (translatable === "false" || root.attributes.translatable === "false" || REFERENCE.test(written)) {
        fixed.add(key);
      } else {
        byKey.set(key, {
          ...shown(written),
          line: lineOf(element),
          ...(formatted === "false" && { syntax: "no_printf" }),
        });
      }
    };
    if (resource.name === "string") add(product === "default" ? name : `${name}[${product}]`, resource);
    if (resource.name === "plurals") plurals.add(`${name}.`);
    for (const [index, item] of children(resource).entries()) {
      if (resource.name === "plurals") add(`${name}.${item.attributes.quantity}`, item);
      if (resource.name === "string-array") add(`${name}[${index}]`, item);
    }
  }
  return { path, language: languageOfPath(path) ?? root.attributes["tools:locale"], byKey, plurals, fixed };
}

/** The text with its escapes still in it. Styling stays as tags, and `xliff:g` only marks its text. */
function content(element: XmlElement): string {
  const parts = element.children.map((child) => {
    if (child instanceof XmlCdata) return child.text.replace(/(?<!\\)['"]/g, "\\$&");
    if (!(child instanceof XmlElement)) return child instanceof XmlText ? child.text : "";
    if (localName(child) === "g") return content(child);
    const attributes = Object.entries(child.attributes).map(([name, value]) => ` ${name}="${value}"`);
    const opening = `${child.name}${attributes.join("").replace(/['"]/g, "\\$&")}`;
    return child.children.length > 0 ? `<${opening}>${content(child)}</${child.name}>` : `<${opening}/>`;
  });
  return parts.join("");
}

function shown(written: string): Entry {
  let fault: string | undefined;
  const plain = written.trim().replace(PIECE, (piece) => {
    if (piece === "'") fault = "Android refuses an apostrophe with no backslash before it";
    return piece.startsWith('"') ? piece.slice(1, -1) : piece.replace(/^\s+$/, " ");
  });
  return { text: unescaped(plain), fault };
}
