// The card of one item: what was claimed, what is wrong with it, and the evidence.
import { element } from "./dom.js";
import type { Item, Texts } from "./job.js";
import type { Status } from "./veracade.js";

const SIGNS: Record<Status, string> = {
  supported: "✓",
  contradicted: "✗",
  unsupported: "✗",
  uncertain: "?",
  unchecked: "–",
};
const LONGEST_QUOTE = 200;
/** The first pass runs without the model, and its reasons say so. */
const NO_MODEL = /model is turned off/;

export function card(item: Item, texts: Texts, isPartial: boolean): HTMLElement {
  const isWaiting = isPartial && (item.status === "uncertain" || NO_MODEL.test(item.reason));
  const verdict = isWaiting ? "… checking" : `${SIGNS[item.status]} ${item.verdict ?? item.status}`;
  const reason = item.reason.replace(/^\w/, (first) => first.toUpperCase());
  const quotes = item.evidence
    .slice(0, 2)
    .map(({ input, start, end, quote }) => quote ?? texts[input]?.slice(start, end) ?? "")
    .filter((words) => words !== item.label)
    .map((words) => (words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words));
  return element(
    "li",
    {
      class: item.nested ? "result nested" : "result",
      tabindex: "0",
      "data-status": item.status,
      "data-tier": String(item.tier ?? ""),
    },
    element("strong", { dir: "auto" }, ...(isWaiting ? [item.label] : underlined(item))),
    element("span", { class: "badge" }, verdict, element("small", {}, item.tier ? ` · Tier ${item.tier}` : "")),
    element("p", { class: "hint" }, isWaiting ? "Words and values could not settle it." : reason),
    ...(isWaiting ? [] : comparisons(item)),
    ...(item.working ? [element("p", { class: "working" }, "Working: ", element("bdi", {}, item.working))] : []),
    ...quotes.map((words) => element("q", { dir: "auto" }, words)),
    ...(isPartial ? [] : (item.advice ?? [])).map((advice) =>
      element("p", { class: "advice" }, `To revise: ${advice}`),
    ),
  );
}

/** The label, with the wrong words underlined if it is the claim's own text. */
function underlined({ label, claim, faults = [] }: Item): (Node | string)[] {
  if (!claim || claim.end - claim.start !== label.length) return [label];
  const places = faults.flatMap(({ place }) => place ?? []).sort((a, b) => a.start - b.start);
  const pieces: (Node | string)[] = [];
  let done = 0;
  for (const place of places) {
    const [start, end] = [Math.max(done, place.start - claim.start), place.end - claim.start];
    if (end <= start) continue;
    pieces.push(label.slice(done, start), element("u", {}, label.slice(start, end)));
    done = end;
  }
  return [...pieces, label.slice(done)];
}

function comparisons({ faults = [] }: Item): HTMLElement[] {
  return faults.flatMap(({ claimed, actual }) =>
    actual === undefined
      ? []
      : element(
          "p",
          { class: "comparison" },
          "Claimed ",
          element("del", { dir: "auto" }, claimed),
          " Actual ",
          element("ins", { dir: "auto" }, actual),
        ),
  );
}
