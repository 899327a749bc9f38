// The right-hand side: the verdict, the picture of the cascade, and a card for each item.
import { element, find } from "./dom.js";
import type { Item, Outcome, Texts } from "./job.js";
import type { Progress, Status } from "./veracade.js";

const SIGNS: Record<Status, string> = {
  supported: "✓",
  contradicted: "✗",
  unsupported: "✗",
  uncertain: "?",
  unchecked: "–",
};
const TIERS = ["matching", "local model", "judge"];
const LONGEST_QUOTE = 200;

/** An outcome, and how it was reached. */
export interface Shown {
  outcome: Outcome;
  texts: Texts;
  milliseconds: number;
  /** The upper tiers are still at work. */
  isPartial: boolean;
}

let cards = new Map<Item, HTMLElement>();

export function showOutcome(shown: Shown, pointed: (item: Item | undefined) => void): void {
  const { outcome, isPartial } = shown;
  const headline = `${outcome.passed ? "✓" : "✗"} ${outcome.headline ?? (outcome.passed ? "Passed" : "Not passed")}`;
  if (isPartial) showVerdict("Checking…");
  else showVerdict(headline, outcome.passed);
  showCascade(outcome.items);
  find("#cost").textContent = cost(shown);
  find("#error").hidden = true;
  cards = new Map(outcome.items.map((item) => [item, card(item, shown, pointed)]));
  find("#results").replaceChildren(...cards.values());
  find("#notes").replaceChildren(...(isPartial ? [] : (outcome.notes ?? [])).map((note) => element("li", {}, note)));
}

export function showError(message: string): void {
  showVerdict("Nothing checked");
  showCascade([]);
  for (const id of ["#results", "#notes", "#cost"]) find(id).replaceChildren();
  Object.assign(find("#error"), { hidden: false, textContent: message });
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

function cost({ outcome: { usage }, milliseconds }: Shown): string {
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const sent = usage?.judge_calls
    ? `${counted(usage.judge_calls, "request")} went to the judge, with the doubtful items and their evidence`
    : "Nothing left this device";
  return [`${Math.max(1, Math.round(milliseconds))} ms`, counted(usage?.nli_calls ?? 0, "model call"), sent].join(
    " · ",
  );
}

function card(item: Item, { texts, isPartial }: Shown, pointed: (item: Item | undefined) => void): HTMLElement {
  const isWaiting = isPartial && item.status === "uncertain";
  const verdict = isWaiting ? "… checking" : `${SIGNS[item.status]} ${item.verdict ?? item.status}`;
  const quotes = item.evidence.slice(0, 2).map(({ input, start, end }) => {
    const words = texts[input]?.slice(start, end) ?? "";
    return element("q", { dir: "auto" }, words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words);
  });
  const made = element(
    "li",
    {
      class: item.nested ? "result nested" : "result",
      tabindex: "0",
      "data-status": item.status,
      "data-tier": String(item.tier ?? ""),
    },
    element("strong", { dir: "auto" }, item.label),
    element("span", { class: "badge" }, verdict, element("small", {}, item.tier ? ` · Tier ${item.tier}` : "")),
    element(
      "p",
      { class: "hint" },
      isWaiting ? "Words and values could not settle it." : item.reason.replace(/^\w/, (first) => first.toUpperCase()),
    ),
    ...quotes.filter((quote) => quote.textContent !== item.label),
    ...(isPartial ? [] : (item.advice ?? [])).map((advice) =>
      element("p", { class: "advice" }, `To revise: ${advice}`),
    ),
  );
  for (const type of ["mouseenter", "focus"]) made.addEventListener(type, () => pointed(item));
  for (const type of ["mouseleave", "blur"]) made.addEventListener(type, () => pointed(undefined));
  return made;
}
