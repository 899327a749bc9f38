// XLIFF 1.2 and 2.
import { XmlElement, XmlText } from "@rgrove/parse-xml";
import type { Catalogue, Unit } from "./catalogue.js";
import { children, findAll, localName, readXml, type XmlFile } from "./xml.js";

/** Inline elements that only annotate their text, and those that format it. Any other stands for code. */
const ANNOTATIONS = ["mrk", "sm", "em"];
const FORMATTING = ["g", "pc"];

/** Reads every segment that is to be translated. Inline elements become tags, which have to survive. */
export function readXliff(path: string, bytes: Uint8Array): Catalogue {
  const { root, lineOf } = readXml(bytes);
  const units = findAll(root, "file").flatMap((file) => {
    const languages = {
      source_lang: file.attributes["source-language"] ?? root.attributes.srcLang,
      target_lang: file.attributes["target-language"] ?? root.attributes.trgLang,
    };
    return unitsOf(file, lineOf).map((unit) => ({ ...unit, ...languages }));
  });
  return { file: path, source_lang: units[0]?.source_lang, target_lang: units[0]?.target_lang, units };
}

function unitsOf(element: XmlElement, lineOf: XmlFile["lineOf"]): Unit[] {
  if (element.attributes.translate === "no") return [];
  if (!["trans-unit", "unit"].includes(localName(element)))
    return children(element).flatMap((child) => unitsOf(child, lineOf));
  const key = element.attributes.resname ?? element.attributes.id ?? "";
  const segments = localName(element) === "unit" ? findAll(element, "segment") : [element];
  return segments.map((segment, index) => {
    const side = (name: string) => children(segment).filter((child) => localName(child) === name);
    return {
      key: segments.length > 1 ? `${key}[${index}]` : key,
      sources: [side("source").map(content).join("")],
      target: side("target").map(content).join(""),
      line: lineOf(side("target")[0] ?? segment),
    };
  });
}

function content(element: XmlElement): string {
  const parts = element.children.map((child) => {
    if (!(child instanceof XmlElement)) return child instanceof XmlText ? child.text : "";
    const name = localName(child);
    const opening = `${name} id="${child.attributes.id ?? child.attributes.startRef ?? ""}"`;
    if (ANNOTATIONS.includes(name)) return content(child);
    return FORMATTING.includes(name) ? `<${opening}>${content(child)}</${name}>` : `<${opening}/>`;
  });
  return parts.join("");
}
