import type { Markup } from "./review.js";

/** A new element. Strings become text nodes, so no user's text is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** What the shared renderer describes. */
export function build(markup: Exclude<Markup, string>): HTMLElement {
  const children = markup.children.map((child) => (typeof child === "string" ? child : build(child)));
  return element(markup.tag, markup.attributes, ...children);
}

/** An element that index.html is known to have. */
export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
