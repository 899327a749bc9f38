// The right-hand side: the verdict, the picture of the cascade, and a card for each item.
import { card } from "./card.js";
import { element, find } from "./dom.js";
import type { Item, Outcome, Texts } from "./job.js";
import type { Progress } from "./veracade.js";

const TIERS = ["matching", "local model", "judge"];

/** An outcome, and how it was reached. */
export interface Shown {
  outcome: Outcome;
  texts: Texts;
  milliseconds: number;
  /** The tier that is still at work, if any. */
  waitsFor?: "model" | "judge" | undefined;
  /** Some text has gone to the judge during this visit. */
  hasSent: boolean;
}

export interface CardEvents {
  pointed(item?: Item): void;
  reveal(item: Item): void;
}

const back = find("#back-to-result");
let cards = new Map<Item, HTMLElement>();

// Otherwise the press would take the focus from the card that it leads back to.
back.addEventListener("mousedown", (event) => event.preventDefault());
back.addEventListener("click", () => {
  document.activeElement?.scrollIntoView({ block: "center" });
  back.hidden = true;
});

export function showOutcome(shown: Shown, events: CardEvents): void {
  const { outcome, waitsFor } = shown;
  const headline = `${outcome.passed ? "✓" : "✗"} ${outcome.headline ?? (outcome.passed ? "Passed" : "Not passed")}`;
  if (waitsFor) showVerdict(waitsFor === "judge" ? "Asking the judge…" : "Checking…");
  else if (outcome.items.length === 0) showVerdict("Nothing checked");
  else showVerdict(headline, outcome.passed);
  showCascade(outcome.items);
  find("#cost").textContent = cost(shown);
  find("#error").hidden = true;
  showCards(shown, events);
  find("#correction").hidden = Boolean(waitsFor) || !outcome.correction;
  find("#corrected").textContent = outcome.correction?.text ?? "";
  find("#notes").replaceChildren(...(waitsFor ? [] : notesOn(outcome)).map((note) => element("li", {}, note)));
}

/** `isGentle` for what is no fault, such as an input that is still empty. */
export function showError(message: string, isGentle = false): void {
  showVerdict(message ? "Nothing checked" : "Checking…");
  showCascade([]);
  cards = new Map();
  for (const id of ["#results", "#notes", "#cost"]) find(id).replaceChildren();
  find("#correction").hidden = true;
  Object.assign(find("#error"), { hidden: !message, textContent: message, className: isGentle ? "gentle" : "" });
}

export function focusedItem(): Item | undefined {
  return [...cards].find(([, made]) => made === document.activeElement)?.[0];
}

/** Replaces the cards, and hands the focus on to the same item's new card. */
function showCards({ outcome: { items }, texts, waitsFor }: Shown, { pointed, reveal }: CardEvents): void {
  const focused = focusedItem();
  const namesakes = (among: Item[]) => among.filter(({ label }) => label === focused?.label);
  const heir = focused && namesakes(items)[namesakes([...cards.keys()]).indexOf(focused)];
  const wasAway = !back.hidden;
  cards = new Map(items.map((item) => [item, card(item, texts, Boolean(waitsFor))]));
  for (const [item, made] of cards) {
    const visit = () => {
      reveal(item);
      const { top, bottom } = made.getBoundingClientRect();
      back.hidden = bottom > 0 && top < innerHeight;
    };
    for (const type of ["mouseenter", "focus"]) made.addEventListener(type, () => pointed(item));
    for (const type of ["mouseleave", "blur"]) made.addEventListener(type, () => pointed());
    made.addEventListener("blur", () => back.toggleAttribute("hidden", true));
    made.addEventListener("click", () => getSelection()?.type !== "Range" && visit());
    made.addEventListener("keydown", ({ key }) => key === "Enter" && visit());
  }
  find("#results").replaceChildren(...cards.values());
  if (heir) cards.get(heir)?.focus({ preventScroll: true });
  back.hidden = !(heir && wasAway);
}

function notesOn({ items, notes = [], usage }: Outcome): string[] {
  const failures = Object.entries({ model: usage?.nli_failure, judge: usage?.judge_failure });
  return [
    ...(items.length === 0 ? ["The input has no statement or value to check."] : []),
    ...failures.flatMap(([tier, cause]) => (cause ? `The ${tier} failed: ${cause.replaceAll("_", " ")}.` : [])),
    ...notes,
  ];
}

export function showBusy(isBusy: boolean): void {
  find("#results").setAttribute("aria-busy", String(isBusy));
  if (!isBusy) find("#loading").hidden = true;
}

export function showDownload({ done, total }: Progress): void {
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);
  find("#loading").hidden = done >= total;
  find("#loading span").textContent = `Loading the model, once only: ${megabytes(done)} of ${megabytes(total)} MB`;
  find<HTMLProgressElement>("#loading progress").value = done / Math.max(total, 1);
}

export function lightCard(lit: Item | undefined): void {
  for (const [item, shownAs] of cards) shownAs.classList.toggle("lit", item === lit);
}

function showVerdict(text: string, passed?: boolean): void {
  const verdict = find("#verdict");
  verdict.textContent = text;
  verdict.dataset.passed = String(passed ?? "");
}

function isOpen({ status, verdict }: Item): boolean {
  return status === "unchecked" || (status === "uncertain" && verdict !== "soft failure");
}

function showCascade(items: Item[]): void {
  const stage = (name: string, count: number) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", `${(100 * count) / Math.max(items.length, 1)}%`);
    return element("li", {}, element("strong", {}, String(count)), bar, name);
  };
  const settledAt = (tier: number) => items.filter((item) => item.tier === tier && !isOpen(item)).length;
  find("#cascade").replaceChildren(
    ...TIERS.map((name, index) => stage(`Tier ${index + 1}: ${name}`, settledAt(index + 1))),
    stage("Left open", items.filter(isOpen).length),
  );
}

function cost({ outcome: { usage }, milliseconds, waitsFor, hasSent }: Shown): string {
  if (waitsFor === "judge") return "The doubtful items and their evidence are going to the judge";
  const kept = hasSent ? "Text has gone to the judge during this visit" : "Nothing left this device";
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const sent = usage?.judge_calls
    ? `${counted(usage.judge_calls, "request")} went to the judge, with the doubtful items and their evidence`
    : kept;
  return [`${Math.max(1, Math.round(milliseconds))} ms`, counted(usage?.nli_calls ?? 0, "model call"), sent].join(
    " · ",
  );
}
