// Reviews as one page, with no script and nothing to fetch. The `html` tag escapes every value put into it.
import { html, raw } from "hono/html";
import type { Status } from "../../generated/types.js";
import {
  type Document,
  type Item,
  needsAttention,
  type Review,
  SIGNS,
  type Span,
  worstItemsFirst,
  worstReviewsFirst,
} from "../../review/review.js";
import { segments } from "../../review/segments.js";
import { counted, unicodeEscape } from "../terminal.js";
import { STYLE } from "./style.js";

const OUTCOMES = { refused: "! Refused", failed: "✗ Not passed", passed: "✓ Passed" };
/** Control characters but for white space, and overrides that would show text in another order than was checked. */
const UNSEEN = /(?![\t\n\f\r])[\p{Cc}\u202d\u202e]/gu;
/** More would make a long batch slow to open. */
const MOST_OPEN = 50;

/** A span with the status that colours it, and the id that its item links to. */
interface Mark extends Span {
  status: Status;
  id: string;
  /** Evidence is not itself at fault, so it is not underlined. */
  isEvidence: boolean;
}

/** The page in pieces, as a long batch would not fit in one string. */
export function* htmlPage(title: string, reviews: Review[]): Generator<string> {
  const tally = Object.entries({ refused: "refused", failed: "not passed", passed: "passed" }).map(
    ([outcome, words]) => {
      const count = reviews.filter((review) => review.outcome === outcome).length;
      return count > 0 && html`<li data-outcome="${outcome}"><strong>${count}</strong> ${words}</li>`;
    },
  );
  yield shown(html`<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<header><h1>${title}</h1>${reviews.length !== 1 && html`<ul class="tally">${tally}</ul>`}</header>
<main>`);
  for (const [index, review] of worstReviewsFirst(reviews).entries()) {
    const isOpen = reviews.length === 1 || (review.outcome !== "passed" && index < MOST_OPEN);
    yield shown(section(review, `r${index}`, isOpen));
  }
  yield "</main>\n</html>";
}

function shown(markup: unknown): string {
  return String(markup).replace(UNSEEN, unicodeEscape);
}

function section(review: Review, prefix: string, isOpen: boolean) {
  const { id, line, outcome, summary, documents, notes } = review;
  const items = worstItemsFirst(review.items);
  const marks = new Map<Document, Mark[]>(documents.map((document) => [document, []]));
  let count = 0;
  const cards = items.map((item) =>
    card(item, (span, isEvidence) => {
      const id = `${prefix}-${count++}`;
      marks.get(span.document)?.push({ ...span, status: item.status, id, isEvidence });
      return `#${id}`;
    }),
  );
  const name = [line && `Line ${line}`, id].filter(Boolean).join(": ");
  const attention = `${items.filter(needsAttention).length} of ${counted(items.length, "item")} to look at`;
  const about = [summary, items.length > 0 && attention].filter(Boolean).join(" · ");
  return html`<details data-outcome="${outcome}"${isOpen && " open"}>
<summary><strong class="verdict">${OUTCOMES[outcome]}</strong> <bdi>${name}</bdi> <span class="hint">${about}</span></summary>
<div class="review">
<div><ol class="items">${cards}</ol><ul class="notes">${notes.map((note) => html`<li dir="auto">${note}</li>`)}</ul></div>
<div class="documents">${[...marks].map(([document, own]) => sheet(document, own))}</div>
</div>
</details>`;
}

/** `mark` has a span highlighted, and gives the link to it. */
function card(item: Item, mark: (span: Span, isEvidence: boolean) => string) {
  const { label, status, verdict = status, tier, reason, codes } = item;
  const [place] = item.claimed.map((span) => mark(span, false));
  const quotes = item.evidence.map(({ text, from, span }) => {
    const quote = html`${from && html`<small>[${from}]</small> `}<q>${text}</q>`;
    return html`<p class="quote" dir="auto">${span ? html`<a href="${mark(span, true)}">${quote}</a>` : quote}</p>`;
  });
  return html`<li data-status="${status}">
<strong dir="auto">${place ? html`<a href="${place}">${label}</a>` : label}</strong>
<span class="badge">${SIGNS[status]} ${verdict}${tier && html`<small> · Tier ${tier}</small>`}</span>
<p class="hint">${reason} ${[...new Set(codes)].map((code) => html`<code>${code}</code> `)}</p>
${item.advice.map((advice) => html`<p class="advice">${advice}</p>`)}${quotes}</li>`;
}

/** Where marks overlap, the first gives the colour, and they come worst first. */
function sheet({ title, text, values }: Document, marks: Mark[]) {
  const runs = segments(text, marks).map((run) => {
    const [worst] = run.marks;
    if (!worst) return run.text;
    const anchors = run.marks.filter(({ start }) => start === run.start).map(({ id }) => html`<a id="${id}"></a>`);
    return html`<mark data-status="${worst.status}"${worst.isEvidence && " data-evidence"}>${anchors}${run.text}</mark>`;
  });
  return html`<section><h2>${title}</h2><div class="sheet${values && " code"}" dir="auto">${runs}</div></section>`;
}
