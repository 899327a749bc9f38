// The choice of example, and the line that says what is kept and what can be undone.
import { element, find } from "./dom.js";
import { allTexts } from "./request.js";
import type { Workspace } from "./workspace.js";

const WAYS = { undo: "Undo", redo: "Redo" } as const;
const ways = Object.keys(WAYS) as (keyof typeof WAYS)[];
const examples = find<HTMLSelectElement>("#examples");

export function watchDraftBar(current: () => Workspace, all: Workspace[]): void {
  examples.addEventListener("change", () => current().useExample(examples.value));
  for (const way of ways) find(`#${way}`).addEventListener("click", () => current().travel(way));
  find("#start-empty").addEventListener("click", () => current().replace("emptying", allTexts(current().job)));
  find("#forget").addEventListener("click", () => {
    if (confirm("Remove your text, in all six tabs, from this browser?")) for (const one of all) one.forget();
  });
}

export function showDraftBar({ job, draft }: Workspace, all: Workspace[]): void {
  const { example } = draft.state;
  examples.replaceChildren(
    ...(example ? [] : [element("option", { value: "", disabled: "" }, "Your text")]),
    ...Object.keys(job.examples).map((name) => element("option", {}, name)),
  );
  examples.value = example;
  for (const way of ways) {
    const step = draft.state[way].at(-1);
    Object.assign(find(`#${way}`), { hidden: !step, textContent: `${WAYS[way]} ${step?.action ?? ""}` });
  }
  find("#forget").hidden = !all.some((one) => one.draft.hasOwnText);
  const kept = draft.isKept
    ? "Your text is kept in this browser."
    : "This browser is full or refuses to keep your text: a reload will lose it.";
  find("#kept").textContent = draft.hasOwnText ? kept : "What you type will be kept in this browser.";
}
