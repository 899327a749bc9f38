// One tab's inputs, and everything that changes their text.
import { messageOf } from "./dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { jsonOf, readFile } from "./files.js";
import type { Input, Job, Place, Texts } from "./job.js";
import type { Places } from "./places.js";
import { languageOfName } from "./reading.js";
import { allTexts, inputsOf, OTHER_FIELDS, textsOf } from "./request.js";
import { type Item, marksOf } from "./review.js";

export interface WorkspaceEvents {
  edited(): void;
  pointed(item: Item | undefined): void;
}

export class Workspace {
  readonly job: Job;
  readonly draft: Draft;
  readonly #editors = new Map<string, Editor>();
  readonly #edited: () => void;
  /** The languages that were taken from a file's name, by their input. They say nothing of the next file. */
  readonly #guessed = new Map<string, string | undefined>();

  constructor(job: Job, { edited, pointed }: WorkspaceEvents) {
    this.job = job;
    this.#edited = edited;
    this.draft = new Draft(job.id, ...this.#example());
    for (const input of inputsOf(job)) {
      const editor: Editor = new Editor(input, {
        edited: (isAfresh) => this.#typed(input, editor.text, isAfresh),
        opened: (file) =>
          this.#open(input, file).catch((error) =>
            editor.complain(`${file.name} was not opened: ${messageOf(error)}.`),
          ),
        pointed,
      });
      this.#editors.set(input.name, editor);
    }
    this.#fill();
  }

  get elements(): HTMLElement[] {
    return [...this.#editors.values()].map(({ root }) => root);
  }

  get texts(): Texts {
    return Object.fromEntries([...this.#editors].map(([name, { text }]) => [name, text]));
  }

  useExample(name: string): void {
    this.draft.useExample(...this.#example(name));
    this.#changed();
  }

  replace(action: string, texts: Texts): void {
    this.draft.replace(action, texts);
    this.#changed();
  }

  travel(way: "undo" | "redo"): void {
    this.draft.travel(way);
    this.#changed();
  }

  forget(): void {
    this.#guessed.clear();
    this.draft.forget(...this.#example());
    this.#changed();
  }

  mark(items: Item[], places?: Places): void {
    const marks = marksOf(items).flatMap(({ span, item, role }) => {
      const place = places?.of(span);
      return place ? { ...place, item, role } : [];
    });
    for (const [name, editor] of this.#editors) editor.show(marks.filter(({ input }) => input === name));
  }

  /** Shows an error at its place, in place of all marks. */
  markError(message: string, place: Place | undefined): void {
    this.mark([]);
    if (place) this.#editors.get(place.input)?.showError(message, place);
  }

  light(item: Item | undefined): void {
    for (const editor of this.#editors.values()) editor.light(item);
  }

  /** Scrolls the page to an item's evidence, or to its claim if it has none. */
  reveal(item: Item): void {
    for (const role of ["evidence", "claim"] as const) {
      if ([...this.#editors.values()].some((editor) => editor.reveal(item, role))) return;
    }
  }

  #example(name = Object.keys(this.job.examples)[0] ?? ""): [string, Texts] {
    return [name, allTexts(this.job, this.job.examples[name])];
  }

  #typed(input: Input, text: string, isAfresh: boolean): void {
    this.draft.type(input.name, text);
    const isDropped = text === "" && (input.isOptional || input.unless);
    const leftovers = isAfresh && !isDropped ? this.#leftovers(input) : {};
    if (Object.keys(leftovers).length > 0) this.replace("clearing the rest of the example", leftovers);
    else this.#edited();
  }

  #leftovers({ name, look, isSetting }: Input): Texts {
    return look === "short" || isSetting ? {} : this.draft.leftovers(name);
  }

  async #open(input: Input, file: File): Promise<void> {
    const leftovers = this.#leftovers(input);
    const box = this.job.inputs.find(({ name }) => name === input.language);
    const named = languageOfName(file.name)?.language;
    const typed = box && { ...this.texts, ...leftovers }[box.name];
    const tag = named ?? (box && typed !== this.#guessed.get(box.name) ? typed : undefined) ?? "";
    const text = await readFile(file, box && { tag, label: box.label });
    if (box) this.#guessed.set(box.name, named);
    const alone = { ...leftovers, ...(box && { [box.name]: tag }), [input.name]: text };
    this.replace(`opening ${file.name}`, textsOf(this.job, jsonOf(text)) ?? alone);
  }

  #changed(): void {
    for (const editor of this.#editors.values()) editor.complain("");
    this.#fill();
    this.#edited();
  }

  #fill(): void {
    for (const [name, editor] of this.#editors) {
      const text = this.draft.state.texts[name] ?? "";
      // Setting the same text again would move the caret of someone who is typing.
      if (editor.text !== text) editor.text = text;
      if (name === OTHER_FIELDS.name) editor.root.hidden = text === "";
    }
  }
}
