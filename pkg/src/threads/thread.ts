// The calling thread's hold on another thread, in Node or a browser.
import { type ArgumentsOf, Channel, type Message, type Post, type ReplyOf } from "./channel.js";

/** A runtime's own kind of worker. */
export interface NativeThread {
  post: Post;
  /** Whether the process must wait for it. */
  keepAlive(isNeeded: boolean): void;
  terminate(): void;
}

/** Starts a thread that runs the runtime's thread script. It may throw. */
export type Spawn = (onMessage: (message: Message) => void, onEnd: (cause: string) => void) => NativeThread;

/** A thread ended with work in hand. */
export class ThreadEnded extends Error {}

/** A thread with `Remote` methods. It keeps the process alive only while a call is in flight. */
export class Thread<Remote> {
  readonly #native: NativeThread;
  readonly #channel: Channel<Remote>;
  #inFlight = 0;

  /** `local` has the methods that the thread may call. */
  constructor(spawn: Spawn, local: object) {
    this.#channel = new Channel((message, transfer) => this.#native.post(message, transfer), local);
    try {
      this.#native = spawn(
        (message) => this.#channel.receive(message),
        (cause) => this.end(cause),
      );
    } catch (cause) {
      throw new ThreadEnded(String(cause));
    }
  }

  async call<Name extends keyof Remote & string>(
    method: Name,
    ...args: ArgumentsOf<Remote, Name>
  ): Promise<ReplyOf<Remote, Name>> {
    if (this.#inFlight++ === 0) this.#native.keepAlive(true);
    try {
      return await this.#channel.call(method, ...args);
    } finally {
      if (--this.#inFlight === 0) this.#native.keepAlive(false);
    }
  }

  /** Stops it at once, whatever it is computing. Its calls reject with `ThreadEnded`. */
  end(cause: string): void {
    this.#channel.close(new ThreadEnded(cause));
    this.#native.terminate();
  }
}
