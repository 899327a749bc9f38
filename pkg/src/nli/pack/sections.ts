import { VeracadeError } from "../../error.js";

/** One array of a pack's data. */
export type Section = Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Float32Array;

const LENGTH_BYTES = 4;
const ALIGNMENT = 4;

/** Lays sections end to end, each after its length and padded so that the next is aligned. */
export function joinSections(sections: Section[]): Uint8Array<ArrayBuffer> {
  const size = (section: Section) => LENGTH_BYTES + Math.ceil(section.byteLength / ALIGNMENT) * ALIGNMENT;
  const data = new Uint8Array(sections.reduce((total, section) => total + size(section), 0));
  let offset = 0;
  for (const section of sections) {
    new DataView(data.buffer).setUint32(offset, section.byteLength, true);
    data.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), offset + LENGTH_BYTES);
    offset += size(section);
  }
  return data;
}

/** The error for a model that the packer cannot convert. */
export function unpackable(cause: string): VeracadeError {
  return new VeracadeError("invalid_input", `the model cannot be packed: ${cause}`);
}
