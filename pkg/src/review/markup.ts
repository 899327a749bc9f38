// Elements as plain data, which the report writes as HTML and the demo builds as DOM. A string is always text.

export interface MarkupElement {
  tag: keyof HTMLElementTagNameMap;
  attributes: Record<string, string>;
  children: Markup[];
}

export type Markup = MarkupElement | string;

type Child = Markup | Markup[] | false | undefined;

/** Children that are false, undefined or empty are left out. */
export function tag(
  name: MarkupElement["tag"],
  attributes: Record<string, string>,
  ...children: Child[]
): MarkupElement {
  return { tag: name, attributes, children: children.flat().filter((child): child is Markup => Boolean(child)) };
}
