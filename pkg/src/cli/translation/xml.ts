// The little that TBX, XLIFF and Android resources need of XML.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { decode } from "../../decode.js";
import { messageOf, VeracadeError } from "../../error.js";
import { lineFinder } from "./lines.js";

const DECLARATION_BYTES = 200;
const MAX_DEPTH = 127;
/** Short ones only, so that a small file cannot expand to a huge one. */
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+"([^"]{0,200})"/g;

/** A file's root element, and the way to tell an element's line. */
export interface XmlFile {
  root: XmlElement;
  lineOf(element: XmlElement): number;
}

/** Reads a file. An entity that its DTD defines stands for its text, in which no other entity is expanded. */
export function readXml(bytes: Uint8Array): XmlFile {
  const declared = /encoding=["']([\w-]+)/.exec(
    Buffer.from(bytes.subarray(0, DECLARATION_BYTES)).toString("latin1"),
  )?.[1];
  const { text } = decode(bytes, !declared || /^utf/i.test(declared) ? "windows-1252" : declared);
  try {
    const [body, lineAt] = [text.trimStart(), lineFinder(text)];
    const entities = new Map(Array.from(body.matchAll(ENTITY), ([, name, value]) => [`&${name};`, value]));
    const { root } = parseXml(body, {
      includeOffsets: true,
      preserveCdata: true,
      resolveUndefinedEntity: (entity) => entities.get(entity),
    });
    const lineOf = ({ start }: XmlElement) => lineAt(start + text.length - body.length);
    if (root) return { root: requireShallow(root, 0), lineOf };
    throw new Error("it has no element");
  } catch (error) {
    throw new VeracadeError("invalid_input", `not valid XML: ${messageOf(error).split("\n")[0]}`);
  }
}

function requireShallow(element: XmlElement, depth: number): XmlElement {
  if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} levels deep`);
  for (const child of children(element)) requireShallow(child, depth + 1);
  return element;
}

/** An element's name without its namespace prefix. */
export function localName(element: XmlElement): string {
  return element.name.slice(element.name.indexOf(":") + 1);
}

/** The elements directly inside one. */
export function children(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

/** The outermost elements with one of the names, at any depth. */
export function findAll(element: XmlElement, ...names: string[]): XmlElement[] {
  return children(element).flatMap((child) => (names.includes(localName(child)) ? [child] : findAll(child, ...names)));
}
