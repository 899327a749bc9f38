// One tab's inputs. They are kept while another tab is shown, so that edits are not lost.
import { messageOf } from "./dom.js";
import { Editor, type Mark } from "./editor.js";
import { asRequest, readFile } from "./files.js";
import type { Item, Job, Texts } from "./job.js";

export interface WorkspaceEvents {
  edited(): void;
  pointed(item: Item | undefined): void;
  failed(message: string): void;
}

export class Workspace {
  readonly job: Job;
  /** The name of the example that was last put in. */
  example = "";
  readonly #editors = new Map<string, Editor>();

  constructor(job: Job, { edited, pointed, failed }: WorkspaceEvents) {
    this.job = job;
    for (const input of job.inputs) {
      const opened = (file: File) => this.#open(input.name, file).then(edited, (error) => failed(messageOf(error)));
      this.#editors.set(input.name, new Editor(input, { edited, pointed, opened }));
    }
    this.useExample(Object.keys(job.examples)[0] ?? "");
  }

  get elements(): HTMLElement[] {
    return [...this.#editors.values()].map(({ root }) => root);
  }

  get texts(): Texts {
    return Object.fromEntries([...this.#editors].map(([name, { text }]) => [name, text]));
  }

  useExample(name: string): void {
    this.example = name;
    this.#fill(this.job.examples[name] ?? {});
  }

  mark(items: Item[]): void {
    const marks = items.flatMap((item): (Mark & { input: string })[] => [
      ...(item.claim ? [{ ...item.claim, item, isClaim: true }] : []),
      ...item.evidence.map((place) => ({ ...place, item, isClaim: false })),
    ]);
    for (const [name, editor] of this.#editors) editor.show(marks.filter(({ input }) => input === name));
  }

  light(item: Item | undefined): void {
    for (const editor of this.#editors.values()) editor.light(item);
  }

  async #open(input: string, file: File): Promise<void> {
    const text = await readFile(file);
    this.#fill(asRequest(text, this.job.inputs) ?? { [input]: text });
  }

  #fill(texts: Texts): void {
    for (const [name, editor] of this.#editors) editor.text = texts[name] ?? editor.text;
  }
}
