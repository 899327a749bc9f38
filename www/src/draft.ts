// The text of one tab: kept in the browser, with a way back from everything that replaces it.
import type { Texts } from "./job.js";

const PREFIX = "veracade-demo:";
const MOST_STEPS = 10;

interface Content {
  texts: Texts;
  /** The example that is shown, or "" once any of the text is the visitor's. */
  example: string;
  /** The inputs that still hold an example's text. */
  borrowed: string[];
}

/** What an action replaced. It holds only the inputs that the action changed. */
interface Step extends Content {
  action: string;
}

interface State extends Content {
  undo: Step[];
  redo: Step[];
}

export class Draft {
  /** Whether the browser holds this tab's text. It may be full, or refuse. */
  isKept = false;
  readonly #key: string;
  #state: State;

  constructor(id: string, example: string, texts: Texts) {
    this.#key = PREFIX + id;
    this.#state = { texts, example, borrowed: Object.keys(texts), undo: [], redo: [] };
    try {
      const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      this.isKept = kept !== null;
      Object.assign(this.#state, kept);
    } catch {
      // Storage is blocked, which the page says once there is something to keep.
    }
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  get hasOwnText(): boolean {
    const { example, undo, redo } = this.#state;
    return example === "" || undo.length + redo.length > 0;
  }

  /** The example's text in every other input, as empty texts. */
  leftovers(input: string): Texts {
    const { borrowed, texts } = this.#state;
    return Object.fromEntries(borrowed.filter((name) => name !== input && texts[name]).map((name) => [name, ""]));
  }

  type(input: string, text: string): void {
    this.#put(this.#asOwn({ [input]: text }));
  }

  replace(action: string, texts: Texts): void {
    this.#remember(action, texts);
    this.#put(this.#asOwn(texts));
  }

  useExample(example: string, texts: Texts): void {
    if (this.#state.example === "") this.#remember("choosing an example", texts);
    this.#put({ texts, example, borrowed: Object.keys(texts) });
  }

  /** Takes a step back or forward. What it replaces goes on the other pile, so later typing is not lost either. */
  travel(way: "undo" | "redo"): void {
    const step = this.#state[way].pop();
    if (!step) return;
    this.#state[way === "undo" ? "redo" : "undo"].push(this.#before(step.action, step.texts));
    this.#put(step);
  }

  forget(example: string, texts: Texts): void {
    Object.assign(this.#state, { undo: [], redo: [] });
    this.#put({ texts, example, borrowed: Object.keys(texts) });
  }

  #asOwn(texts: Texts): Content {
    return { texts, example: "", borrowed: this.#state.borrowed.filter((name) => !(name in texts)) };
  }

  #before(action: string, changed: Texts): Step {
    const { texts, example, borrowed } = this.#state;
    const replaced = Object.fromEntries(Object.keys(changed).map((name) => [name, texts[name] ?? ""]));
    return { action, texts: replaced, example, borrowed };
  }

  #remember(action: string, changed: Texts): void {
    this.#state.undo = [...this.#state.undo, this.#before(action, changed)].slice(-MOST_STEPS);
    this.#state.redo = [];
  }

  #put({ texts, example, borrowed }: Content): void {
    const state = Object.assign(this.#state, { texts: { ...this.#state.texts, ...texts }, example, borrowed });
    this.isKept = this.#store(state) || this.#store({ ...state, undo: [], redo: [] });
  }

  #store(state: State): boolean {
    try {
      if (this.hasOwnText) localStorage.setItem(this.#key, JSON.stringify(state));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return false;
    }
  }
}
