// Reads request bodies within two limits: on each one, and on all those being worked on.
import { decode } from "../decode.js";
import { messageOf } from "../error.js";
import { HttpError } from "./errors.js";

const DEFAULT_MAX_BODY_BYTES = 1 << 20;
/** Requests that wait for the model or the judge hold their indexed source, which is many times its size. */
const BODIES_AT_ONCE = 4;
const SMALLEST_BACKLOG_BYTES = 1 << 20;
/** A Worker's cancelled request runs no `finally`, so its share has to lapse. */
const SHARE_LAPSES_MS = 300_000;

interface Share {
  bytes: number;
  since: number;
}

/** The bodies in flight on one server. */
export class Bodies {
  readonly #maxBytes: number;
  readonly #shares = new Set<Share>();

  constructor(maxBytes = DEFAULT_MAX_BODY_BYTES) {
    this.#maxBytes = maxBytes;
  }

  /** Reads the request's JSON, which counts as in flight until `work` is done with it. */
  async use<T>(request: Request, work: (json: unknown) => Promise<T>): Promise<T> {
    const share = { bytes: 0, since: Date.now() };
    this.#shares.add(share);
    try {
      return await work(parse(await this.#read(request, share)));
    } finally {
      this.#shares.delete(share);
    }
  }

  /** The declared length only allows an early refusal: the bytes are counted as they come. */
  async #read(request: Request, share: Share): Promise<Uint8Array> {
    this.#admit(share, Number(request.headers.get("content-length")) || 0);
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const reader = request.body?.getReader();
    const next = () => reader?.read().catch(() => Promise.reject(new HttpError("aborted", "the body was cut short")));
    let bytes = 0;
    for (let chunk = await next(); chunk?.value; chunk = await next()) {
      bytes += chunk.value.length;
      if (bytes > share.bytes) this.#admit(share, bytes);
      chunks.push(chunk.value);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  #admit(share: Share, bytes: number): void {
    if (bytes > this.#maxBytes)
      throw new HttpError("limit_exceeded", `the body is larger than ${this.#maxBytes} bytes`);
    share.bytes = bytes;
    let total = 0;
    for (const other of this.#shares) {
      if (share.since - other.since > SHARE_LAPSES_MS) this.#shares.delete(other);
      else total += other.bytes;
    }
    if (total > Math.max(this.#maxBytes * BODIES_AT_ONCE, SMALLEST_BACKLOG_BYTES)) {
      throw new HttpError("busy", "the server has too many large requests in hand", { "retry-after": "1" });
    }
  }
}

function parse(bytes: Uint8Array): unknown {
  const { text } = decode(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new HttpError("invalid_input", `the body is not JSON: ${messageOf(error)}`);
  }
}
