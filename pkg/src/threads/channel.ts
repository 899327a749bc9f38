// Method calls between two threads. Both ends are alike.
import { type ErrorCode, messageOf, VeracadeError } from "../error.js";

/** A value or an error, as plain data. */
export type Outcome<T = unknown> = { value: T } | { error: { code: ErrorCode | undefined; message: string } };

/** What one end posts. A call with no `id` wants no reply. */
export type Message = { id?: number; method: string; args: unknown[] } | { id: number; outcome: Outcome };

export type Post = (message: Message, transfer: ArrayBuffer[]) => void;

/** The arguments of one of an object's methods. */
export type ArgumentsOf<Methods, Name extends keyof Methods> = Methods[Name] extends (...args: infer All) => unknown
  ? All
  : never;
/** What that method resolves with. */
export type ReplyOf<Methods, Name extends keyof Methods> = Methods[Name] extends (...args: never) => infer Reply
  ? Awaited<Reply>
  : never;

/** Does the work, and never rejects. */
export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: { code: error instanceof VeracadeError ? error.code : undefined, message: messageOf(error) } };
  }
}

/** The value of an outcome, or its error thrown. */
export function unwrap<T>(outcome: Outcome<T>): T {
  if ("value" in outcome) return outcome.value;
  const { code, message } = outcome.error;
  throw code ? new VeracadeError(code, message) : new Error(message);
}

/** Calls the method of `target` that another thread named. */
export function invoke(target: object, method: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(target, method), target, args);
}

/** Calls the `Remote` methods of the other end, and serves its calls. Bytes that are passed or returned are moved. */
export class Channel<Remote> {
  readonly #post: Post;
  readonly #local: object;
  readonly #awaited = new Map<number, (outcome: Outcome | Promise<never>) => void>();
  #nextId = 0;
  #closedBy: Error | undefined;

  constructor(post: Post, local: object) {
    this.#post = post;
    this.#local = local;
  }

  async call<Name extends keyof Remote & string>(
    method: Name,
    ...args: ArgumentsOf<Remote, Name>
  ): Promise<ReplyOf<Remote, Name>> {
    if (this.#closedBy) throw this.#closedBy;
    const id = this.#nextId++;
    this.#post({ id, method, args }, buffersAmong(args));
    return unwrap(await new Promise<Outcome>((resolve) => this.#awaited.set(id, resolve))) as ReplyOf<Remote, Name>;
  }

  /** Calls a method and waits for nothing. */
  notify<Name extends keyof Remote & string>(method: Name, ...args: ArgumentsOf<Remote, Name>): void {
    this.#post({ method, args }, []);
  }

  /** Takes what the other end posted. */
  async receive(message: Message): Promise<void> {
    if ("outcome" in message) {
      this.#awaited.get(message.id)?.(message.outcome);
      this.#awaited.delete(message.id);
    } else if (!this.#closedBy) {
      const outcome = await outcomeOf(() => invoke(this.#local, message.method, message.args));
      if (message.id !== undefined) this.#post({ id: message.id, outcome }, buffersAmong(Object.values(outcome)));
    }
  }

  /** Rejects the calls in flight, and later ones. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    for (const settle of this.#awaited.values()) settle(Promise.reject(reason));
    this.#awaited.clear();
  }
}

function buffersAmong(values: unknown[]): ArrayBuffer[] {
  return values.flatMap((value) => (value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : []));
}
