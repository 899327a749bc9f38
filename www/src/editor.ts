// A text area whose claims and evidence are marked in place.
import { build, element } from "./dom.js";
import type { Input, Place } from "./job.js";
import { type Item, innermostClaim, type Mark, markedRuns } from "./review.js";

export interface EditorEvents {
  /** `isAfresh` if nothing is left of the text that was there. */
  edited(isAfresh: boolean): void;
  opened(file: File): void;
  /** The pointer or the caret is on an item's claim, or on none. */
  pointed(item: Item | undefined): void;
}

export class Editor {
  readonly root: HTMLElement;
  readonly #area: HTMLTextAreaElement;
  readonly #backdrop = element("div", { "aria-hidden": "true", dir: "auto" });
  readonly #sheet: HTMLElement;
  readonly #complaint = element("p", { class: "complaint", role: "alert" });
  #marks: Mark[] = [];
  #pieces = new Map<Element, Mark[]>();

  constructor({ name, label, look, placeholder = "" }: Input, events: EditorEvents) {
    const id = `input-${name}`;
    this.#area = element("textarea", { id, placeholder, rows: "1", dir: "auto", spellcheck: "false" });
    this.#sheet = element("div", { class: "sheet" }, this.#backdrop, this.#area);
    const heading = element("div", { class: "toolbar" }, element("label", { for: id }, label));
    this.root = element("div", { class: `editor ${look ?? ""}` }, heading, this.#sheet, this.#complaint);
    if (look !== "short") heading.append(this.#acceptFiles(label, events));

    let isAllSelected = false;
    this.#area.addEventListener("beforeinput", () => {
      isAllSelected =
        this.text !== "" && this.#area.selectionEnd - this.#area.selectionStart >= this.text.trim().length;
    });
    this.#area.addEventListener("input", () => {
      this.show([]);
      this.complain("");
      events.edited(isAllSelected || this.text === "");
    });
    this.#area.addEventListener("mousemove", ({ clientX, clientY }) => {
      const under = document.elementsFromPoint(clientX, clientY).flatMap((piece) => this.#pieces.get(piece) ?? []);
      events.pointed(innermostClaim(under)?.item);
    });
    for (const type of ["keyup", "click"]) this.#area.addEventListener(type, () => events.pointed(this.#itemAtCaret()));
    for (const type of ["mouseleave", "blur"]) this.#area.addEventListener(type, () => events.pointed(undefined));
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
    this.show([]);
    this.complain("");
  }

  /** Says under the input what is wrong with it. */
  complain(message: string): void {
    this.#complaint.textContent = message;
  }

  showError(message: string, { start, end }: Place): void {
    const { text } = this;
    const fault = element("mark", { class: "error" }, text.slice(start, end));
    this.#backdrop.replaceChildren(text.slice(0, start), fault, text.slice(end), "\u200b");
    this.complain(message);
    if (!this.#sheet.matches(":focus-within")) this.#scrollTo(fault);
  }

  /** Scrolls the page to an item's first mark of one role, and says if there is one. */
  reveal(item: Item, role: Mark["role"]): boolean {
    const wanted = this.#marks.find((mark) => mark.item === item && mark.role === role);
    const [piece] = [...this.#pieces].find(([, marks]) => wanted && marks.includes(wanted)) ?? [];
    if (!piece) return false;
    this.#scrollTo(piece);
    const { top, bottom } = piece.getBoundingClientRect();
    piece.scrollIntoView({ block: top < 0 || bottom > innerHeight ? "center" : "nearest" });
    return true;
  }

  /** Replaces the marks. */
  show(marks: Mark[]): void {
    this.#marks = marks;
    this.#pieces = new Map();
    this.#backdrop.replaceChildren();
    for (const { markup, marks: covering } of markedRuns(this.text, marks)) {
      const piece = typeof markup === "string" ? markup : build(markup);
      if (typeof piece !== "string") this.#pieces.set(piece, covering);
      this.#backdrop.append(piece);
    }
    // A final line break takes no room in a div, but does in a text area.
    this.#backdrop.append("\u200b");
    // A long text that nobody has scrolled opens at its first fault.
    if (this.#sheet.scrollTop === 0 && !this.#sheet.matches(":focus-within"))
      this.#scrollTo(this.#backdrop.querySelector(".wrong, .flagged, .telling"));
  }

  /** Lights an item's claim and evidence, and scrolls to them unless that would move the text under the reader. */
  light(item: Item | undefined): void {
    for (const [piece, marks] of this.#pieces)
      piece.classList.toggle(
        "lit",
        marks.some((mark) => mark.item === item),
      );
    if (!this.#sheet.matches(":hover, :focus-within")) this.#scrollTo(this.#backdrop.querySelector(".lit"));
  }

  #scrollTo(piece: Element | null | undefined): void {
    const box = piece?.getBoundingClientRect();
    const view = this.#sheet.getBoundingClientRect();
    if (box && (box.top < view.top || box.bottom > view.bottom))
      this.#sheet.scrollTop += box.top - view.top - view.height / 3;
  }

  #itemAtCaret(): Item | undefined {
    const caret = this.#area.selectionStart;
    return innermostClaim(this.#marks.filter(({ start, end }) => start <= caret && caret <= end))?.item;
  }

  #acceptFiles(label: string, events: EditorEvents): HTMLElement {
    const open = (files: FileList | null | undefined) => files?.[0] && events.opened(files[0]);
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      this.root.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        this.root.classList.toggle("dropping", type === "dragover");
        if (type === "drop") open(event.dataTransfer.files);
      });
    }
    const button = element(
      "button",
      { type: "button", "aria-label": `Open or drop a file: ${label}` },
      "Open or drop a file",
    );
    button.addEventListener("click", () => {
      const picker = element("input", { type: "file" });
      picker.addEventListener("change", () => open(picker.files));
      picker.click();
    });
    return button;
  }
}
