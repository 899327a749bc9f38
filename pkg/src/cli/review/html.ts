// Reviews as one page, with no script and nothing to fetch. The `html` tag escapes every value put into it.
import { html, raw } from "hono/html";
import { markedRuns, marksOf } from "../../review/marks.js";
import type { Markup } from "../../review/markup.js";
import { card, correctionPanel, HEADLINES, noteList } from "../../review/render.js";
import { needsAttention, type Review, worstItemsFirst, worstReviewsFirst } from "../../review/review.js";
import { REVIEW_STYLE } from "../../review/style.js";
import { counted, unicodeEscape } from "../terminal.js";
import { PAGE_STYLE } from "./style.js";

/** Control characters but for white space, and overrides that would show text in another order than was checked. */
const UNSEEN = /(?![\t\n\f\r])[\p{Cc}\u202d\u202e]/gu;
/** More would make a long batch slow to open. */
const MOST_OPEN = 50;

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
<style>${raw(REVIEW_STYLE + PAGE_STYLE)}</style>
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

function written(markup: Markup): unknown {
  if (typeof markup === "string") return markup;
  const attributes = Object.entries(markup.attributes).map(([name, value]) => html` ${name}="${value}"`);
  return html`<${markup.tag}${attributes}>${markup.children.map(written)}</${markup.tag}>`;
}

function section(review: Review, prefix: string, isOpen: boolean) {
  const { id, line, outcome, summary, documents, correction } = review;
  const items = worstItemsFirst(review.items);
  const marks = marksOf(items).map((mark, index) => ({ ...mark, ...mark.span, id: `${prefix}-${index}` }));
  const links = new Map(marks.map(({ span, id }) => [span, `#${id}`]));
  const cards = items.map((item) => written(card(item, { linkTo: (span) => links.get(span) })));
  const sheets = documents.map((document) => {
    const own = marks.filter((mark) => mark.document === document);
    const runs = markedRuns(document.text, own).map(({ markup }) => written(markup));
    return html`<section><h2>${document.title}</h2><div class="sheet${document.values && " code"}" dir="auto">${runs}</div></section>`;
  });
  const name = [line && `Line ${line}`, id].filter(Boolean).join(": ");
  const attention = `${items.filter(needsAttention).length} of ${counted(items.length, "item")} to look at`;
  const about = [summary, items.length > 0 && attention].filter(Boolean).join(" · ");
  return html`<details data-outcome="${outcome}"${isOpen && " open"}>
<summary><strong class="verdict">${HEADLINES[outcome]}</strong> <bdi>${name}</bdi> <span class="hint">${about}</span></summary>
<div class="review">
<div class="findings">${correction && written(correctionPanel(correction))}<ol class="results">${cards}</ol>${written(noteList(review))}</div>
<div class="documents">${sheets}</div>
</div>
</details>`;
}
