// Jobs on a pool of threads. A thread holds many tasks, as most of a task's life is spent waiting for the model or the
// judge. Wasm cannot be interrupted, so an aborted task that goes on computing costs its thread. The thread's other
// tasks then start again elsewhere, and are given the answers that they have had already.
import type { Call } from "../call.js";
import type { Core } from "../core.js";
import { messageOf, VeracadeError } from "../error.js";
import type { Runner, Services, Task } from "../services.js";
import { warn } from "../warn.js";
import { invoke, type Outcome, outcomeOf, unwrap } from "./channel.js";
import type { Ask, CheckerHost, CheckerThread, Turn } from "./checker-thread.js";
import { type Spawn, Thread, ThreadEnded } from "./thread.js";

/** How long an aborted task may go on computing. Most turns end sooner, and a new thread costs about this much. */
const GRACE_MS = 100;

/** Another task cost this one its thread. */
class Displaced extends Error {}

export class CheckerPool implements Runner {
  readonly #spawn: Spawn;
  readonly #core: Core;
  readonly #checkers = new Set<Checker>();
  /** Tasks that have no thread yet. Each is given one with its first turn reserved, or none to run on this thread. */
  readonly #waiting: { call: Call; start(checker: Checker | undefined): void }[] = [];
  #size: number;
  #nextTask = 0;

  /** Each thread has a copy of `core`. */
  constructor(spawn: Spawn, size: number, core: Core) {
    this.#spawn = spawn;
    this.#size = size;
    this.#core = core;
  }

  get memoryBytes(): number {
    return [...this.#checkers].reduce((sum, checker) => sum + checker.memoryBytes, this.#core.memoryBytes);
  }

  async run(task: Task, services: Services, call: Call): Promise<string> {
    const all = { ...services, languageFiles: () => this.#core.files.languageFiles() };
    const answers = new Map<string, Promise<Outcome>>();
    const serve = ({ service, args }: Ask) => {
      const key = JSON.stringify([service, args]);
      const answer = answers.get(key) ?? outcomeOf(() => invoke(all, service, args));
      answers.set(key, answer);
      return answer;
    };
    for (;;) {
      const checker = await new Promise<Checker | undefined>((start) => {
        this.#waiting.push({ call, start });
        this.#dispatch();
      });
      if (!checker) {
        call.signal.throwIfAborted();
        return this.#core.run(task, services, call);
      }
      try {
        return await checker.run(this.#nextTask++, task, Object.keys(services), serve, call);
      } catch (error) {
        if (!(error instanceof Displaced)) throw error;
      }
    }
  }

  dispose(): void {
    this.#size = 0;
    for (const checker of this.#checkers) checker.end("the verifier was disposed of");
    this.#core.dispose();
  }

  #dispatch(): void {
    for (const checker of this.#checkers) if (checker.hasEnded) this.#checkers.delete(checker);
    for (let next = this.#waiting[0]; next; next = this.#waiting[0]) {
      const [free] = [...this.#checkers].filter(({ isFree }) => isFree).sort((a, b) => a.tasks - b.tasks);
      if (next.call.signal.aborted || this.#size === 0) next.start(undefined);
      else if (free) next.start(free.reserve());
      else return void this.#grow();
      this.#waiting.shift();
    }
  }

  async #grow(): Promise<void> {
    const opening = [...this.#checkers].filter(({ isOpen }) => !isOpen).length;
    if (this.#checkers.size >= this.#size || opening >= this.#waiting.length) return;
    let checker: Checker | undefined;
    try {
      checker = new Checker(this.#spawn, () => this.#dispatch());
      this.#checkers.add(checker);
      await checker.open(this.#core);
    } catch (error) {
      if (checker) this.#checkers.delete(checker);
      if (this.#size > 0) warn(`a thread could not start, so checks may hold up the event loop: ${messageOf(error)}`);
      this.#size = Math.min(this.#size, this.#checkers.size);
      checker?.end("it could not start");
    }
    this.#dispatch();
  }
}

/** One thread, whose tasks take turns. */
class Checker {
  tasks = 0;
  memoryBytes = 0;
  isOpen = false;
  hasEnded = false;
  readonly #thread: Thread<CheckerThread>;
  readonly #onChange: () => void;
  #turnsBooked = 0;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #computing: Call | undefined;

  /** `onChange` hears when it is free or has ended. */
  constructor(spawn: Spawn, onChange: () => void) {
    const host: CheckerHost = { report: (progress) => this.#computing?.report(progress) };
    this.#thread = new Thread(spawn, host);
    this.#onChange = onChange;
  }

  get isFree(): boolean {
    return this.isOpen && this.#turnsBooked === 0;
  }

  async open(core: Core): Promise<void> {
    await this.#thread.call("openCore", await core.files.verifierModule(), JSON.parse(core.options));
    this.isOpen = true;
  }

  /** Books the first turn of a task that is about to `run`. */
  reserve(): this {
    this.tasks++;
    this.#turnsBooked++;
    return this;
  }

  async run(id: number, task: Task, services: string[], serve: (ask: Ask) => Promise<Outcome>, call: Call) {
    const asked = new Map<number, Promise<[number, Outcome]>>();
    try {
      let turn = await this.#takeTurn(call, () => this.#thread.call("begin", id, task, services));
      while (!turn.outcome) {
        for (const ask of turn.asks) {
          asked.set(
            ask.id,
            serve(ask).then((outcome) => [ask.id, outcome]),
          );
        }
        const [askId, outcome] = await Promise.race(asked.values());
        asked.delete(askId);
        this.#turnsBooked++;
        turn = await this.#takeTurn(call, () => this.#thread.call("answer", id, askId, outcome, call.signal.aborted));
      }
      return unwrap(turn.outcome);
    } finally {
      this.tasks--;
    }
  }

  end(cause: string): void {
    this.hasEnded = true;
    this.#thread.end(cause);
    this.#onChange();
  }

  #takeTurn(call: Call, play: () => Promise<Turn>): Promise<Turn> {
    const turn = this.#lastTurn.then(() => this.#watch(call, play));
    const release = () => {
      this.#turnsBooked--;
      this.#onChange();
    };
    this.#lastTurn = turn.then(release, release);
    return turn;
  }

  /** Ends the thread if the turn outlasts its call, or leaves the thread unfit for another. */
  async #watch(call: Call, play: () => Promise<Turn>): Promise<Turn> {
    if (this.hasEnded) throw new Displaced();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const countDown = () => {
      timer = setTimeout(() => this.end("the request was aborted"), GRACE_MS);
    };
    if (call.signal.aborted) countDown();
    call.signal.addEventListener("abort", countDown);
    this.#computing = call;
    try {
      const turn = await play();
      this.memoryBytes = turn.memoryBytes;
      if (turn.memoryBytes === 0) this.end("the verifier module failed");
      return turn;
    } catch (error) {
      this.end(messageOf(error));
      throw error instanceof ThreadEnded ? new VeracadeError("internal", `a thread ended: ${error.message}`) : error;
    } finally {
      this.#computing = undefined;
      call.signal.removeEventListener("abort", countDown);
      clearTimeout(timer);
    }
  }
}
