// The little that TBX and XLIFF need of XML.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { decode } from "../../decode.js";
import { messageOf, VeracadeError } from "../../error.js";

const DECLARATION_BYTES = 200;
const MAX_DEPTH = 127;

/** The root element of a file. Entities that a DTD defines are not expanded. */
export function readXml(bytes: Uint8Array): XmlElement {
  const declared = /encoding=["']([\w-]+)/.exec(
    Buffer.from(bytes.subarray(0, DECLARATION_BYTES)).toString("latin1"),
  )?.[1];
  const { text } = decode(bytes, !declared || /^utf/i.test(declared) ? "windows-1252" : declared);
  try {
    const { root } = parseXml(text.trimStart());
    if (root) return requireShallow(root, 0);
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
