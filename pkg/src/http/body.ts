// Reads request bodies within three limits: on each one, on all that are held, and on those being worked on.
import { decode } from "../decode.js";
import { messageOf } from "../error.js";
import { parseExactly } from "../exact-json.js";
import { HttpError } from "./errors.js";

const DEFAULT_MAX_BODY_BYTES = 1 << 20;
const BODIES_AT_ONCE = 4;
const SMALLEST_BACKLOG_BYTES = 1 << 20;
/** A dense table takes some 70 times its size once indexed, so only one largest body's worth is worked on at once. */
const SMALLEST_WORK_BYTES = 512 << 10;
const DEFAULT_STALL_MS = 10_000;
const POLL_MS = 25;
/** A Worker's cancelled request runs no `finally`, so its share has to lapse. */
const SHARE_LAPSES_MS = 300_000;

interface Share {
  bytes: number;
  since: number;
  /** Its body has been read, and it is being worked on or waiting for its turn. */
  queued: boolean;
}

/** The bodies in flight on one server. */
export class Bodies {
  readonly #maxBytes: number;
  readonly #stallMs: number;
  readonly #shares = new Set<Share>();

  constructor(maxBytes = DEFAULT_MAX_BODY_BYTES, stallMs = DEFAULT_STALL_MS) {
    this.#stallMs = stallMs;
    this.#maxBytes = maxBytes;
  }

  /** Reads the request's JSON, which counts as in flight until `work` is done with it. */
  async use<T>(request: Request, work: (json: unknown) => Promise<T>): Promise<T> {
    const share = { bytes: 0, since: Date.now(), queued: false };
    this.#shares.add(share);
    try {
      const bytes = await this.#read(request, share);
      await this.#awaitTurn(share, request.signal);
      return await work(parse(bytes));
    } finally {
      this.#shares.delete(share);
    }
  }

  /** The declared length only allows an early refusal, and reserves nothing: the bytes are counted as they come. */
  async #read(request: Request, share: Share): Promise<Uint8Array> {
    this.#admit(share, Number(request.headers.get("content-length")) || 0);
    share.bytes = 0;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const reader = request.body?.getReader();
    if (!reader) return new Uint8Array();
    try {
      for (let chunk = await this.#next(reader); chunk; chunk = await this.#next(reader)) {
        this.#admit(share, share.bytes + chunk.length);
        chunks.push(chunk);
      }
    } finally {
      // So that the runtime can discard the rest of a refused body, and need not reset the connection.
      reader.releaseLock();
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  async #next(reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stalled = new Promise<never>((_, reject) => {
      const fault = `no more of the body came for ${this.#stallMs} ms`;
      timer = setTimeout(() => reject(new HttpError("timeout", fault, { connection: "close" })), this.#stallMs);
    });
    const read = reader.read().catch(() => Promise.reject(new HttpError("aborted", "the body was cut short")));
    try {
      return (await Promise.race([read, stalled])).value;
    } finally {
      clearTimeout(timer);
    }
  }

  /** First come, first served. It polls, since in a Worker one request must not wake another. */
  async #awaitTurn(share: Share, signal: AbortSignal): Promise<void> {
    share.queued = true;
    this.#shares.delete(share);
    this.#shares.add(share);
    const room = Math.max(this.#maxBytes, SMALLEST_WORK_BYTES) - share.bytes;
    while (this.#bytesAhead(share) > room) {
      if (signal.aborted) throw new HttpError("aborted", "the request was aborted");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  #bytesAhead(share: Share): number {
    let bytes = 0;
    for (const other of this.#shares) {
      if (other === share) break;
      if (other.queued && Date.now() - other.since <= SHARE_LAPSES_MS) bytes += other.bytes;
    }
    return bytes;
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
    return parseExactly(text);
  } catch (error) {
    throw new HttpError("invalid_input", `the body is not JSON: ${messageOf(error)}`);
  }
}
