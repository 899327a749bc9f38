// The right-hand side: the verdict, the picture of the cascade, and a card for each item.
import { build, element, find } from "./dom.js";
import {
  card,
  correctionPanel,
  HEADLINES,
  type Item,
  isEmpty,
  noteList,
  type Review,
  tag,
  worstItemsFirst,
} from "./review.js";
import type { Progress } from "./veracade.js";

const TIERS = ["matching", "local model", "judge"];
/** The first pass runs without the model, and its reasons say so. */
const NO_MODEL = /model is turned off/;
const APPLY = tag("button", { id: "apply", type: "button", class: "primary" }, "Apply the correction");

/** A review, and how it was reached. */
export interface Shown {
  review: Review;
  milliseconds: number;
  /** The tier that is still at work, if any. */
  waitsFor?: "model" | "judge" | undefined;
  /** Some text has gone to the judge during this visit. */
  hasSent: boolean;
}

export interface CardEvents {
  pointed(item?: Item): void;
  reveal(item: Item): void;
  /** Given if there is a correction that the inputs can take. */
  apply?(): void;
}

const back = find("#back-to-result");
let cards = new Map<Item, HTMLElement>();

// Otherwise the press would take the focus from the card that it leads back to.
back.addEventListener("mousedown", (event) => event.preventDefault());
back.addEventListener("click", () => {
  document.activeElement?.scrollIntoView({ block: "center" });
  back.hidden = true;
});

export function showReview(shown: Shown, events: CardEvents): void {
  const { review, waitsFor } = shown;
  if (waitsFor) showVerdict(waitsFor === "judge" ? "Asking the judge…" : "Checking…");
  else if (isEmpty(review)) showVerdict("Nothing checked");
  else showVerdict(HEADLINES[review.outcome], review.outcome, review.summary);
  showCascade(review.items);
  find("#cost").textContent = cost(shown);
  find("#error").hidden = true;
  const panel = !waitsFor && review.correction && build(correctionPanel(review.correction, events.apply && APPLY));
  if (panel) panel.querySelector("button")?.addEventListener("click", () => events.apply?.());
  find("#correction").replaceChildren(panel || "");
  find("#notes").replaceChildren(waitsFor ? "" : build(noteList(review)));
  showCards(shown, events);
}

/** `isGentle` for what is no fault, such as an input that is still empty. */
export function showError(message: string, isGentle = false): void {
  showVerdict(message ? "Nothing checked" : "Checking…");
  showCascade([]);
  cards = new Map();
  for (const id of ["#results", "#correction", "#notes", "#cost"]) find(id).replaceChildren();
  Object.assign(find("#error"), { hidden: !message, textContent: message, className: isGentle ? "gentle" : "" });
}

export function focusedItem(): Item | undefined {
  return [...cards].find(([, made]) => made === document.activeElement)?.[0];
}

/** Replaces the cards, and hands the focus on to the same item's new card. */
function showCards({ review, waitsFor }: Shown, { pointed, reveal }: CardEvents): void {
  const items = worstItemsFirst(review.items);
  const focused = focusedItem();
  const namesakes = (among: Item[]) => among.filter(({ label }) => label === focused?.label);
  const heir = focused && namesakes(items)[namesakes([...cards.keys()]).indexOf(focused)];
  const [wasAway, wasInView] = [!back.hidden, focused && isInView(cards.get(focused))];
  cards = new Map(items.map((item) => [item, waitsFor ? earlyCard(item) : build(card(item))]));
  for (const [item, made] of cards) {
    const visit = () => {
      reveal(item);
      back.hidden = isInView(made);
    };
    made.tabIndex = 0;
    for (const type of ["mouseenter", "focus"]) made.addEventListener(type, () => pointed(item));
    for (const type of ["mouseleave", "blur"]) made.addEventListener(type, () => pointed());
    made.addEventListener("blur", () => back.toggleAttribute("hidden", true));
    made.addEventListener("click", () => getSelection()?.type !== "Range" && visit());
    made.addEventListener("keydown", ({ key }) => key === "Enter" && visit());
  }
  find("#results").replaceChildren(...cards.values());
  if (heir) cards.get(heir)?.focus({ preventScroll: true });
  // A new verdict moves the card in the list.
  if (heir && wasInView) cards.get(heir)?.scrollIntoView({ block: "nearest" });
  back.hidden = !(heir && wasAway);
}

/** A card while a later tier is at work, which claims no verdict that may yet change. */
function earlyCard(item: Item): HTMLElement {
  if (item.status !== "uncertain" && !NO_MODEL.test(item.reason)) return build(card({ ...item, advice: [] }));
  const waiting = { ...item, reason: "Words and values could not settle it.", slips: [], advice: [] };
  return build(card(waiting, { badge: "… checking" }));
}

function isInView(shownAs: HTMLElement | undefined): boolean {
  const { top = 0, bottom = 0 } = shownAs?.getBoundingClientRect() ?? {};
  return bottom > 0 && top < innerHeight;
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

function showVerdict(text: string, outcome?: Review["outcome"], summary = ""): void {
  const verdict = find("#verdict");
  verdict.replaceChildren(text, summary && element("small", { class: "hint" }, ` ${summary}`));
  if (outcome) verdict.dataset.outcome = outcome;
  else delete verdict.dataset.outcome;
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

function cost({ review: { usage }, milliseconds, waitsFor, hasSent }: Shown): string {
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
