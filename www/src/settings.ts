// The form of thresholds and the judge. Nothing in it is stored, so a key lasts as long as the page.
import { find } from "./dom.js";
import type { VerifierOptions } from "./veracade.js";

const form = find<HTMLFormElement>("#options");
const sliders = [...form.querySelectorAll<HTMLInputElement>('[type="range"]')];
const JUDGE_FIELDS = ["provider", "api_key", "model", "url"];

/** Calls `changed` after every change. */
export function watchSettings(changed: () => void): void {
  const refresh = () => {
    for (const slider of sliders) slider.nextElementSibling?.replaceChildren(slider.valueAsNumber.toFixed(2));
    for (const id of ["#judge-fields", "#ask-judge"]) find(id).hidden = !judgeOption();
  };
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    refresh();
    changed();
  });
  refresh();
}

/** The thresholds that have been moved from their defaults. */
export function thresholdOptions(): VerifierOptions {
  const moved = sliders.filter((slider) => slider.valueAsNumber !== Number(slider.defaultValue));
  const citations = new FormData(form).has("require_citations") ? {} : { require_citations: false };
  return { ...Object.fromEntries(moved.map((slider) => [slider.name, slider.valueAsNumber])), ...citations };
}

/** The judge's filled-in fields, if one is chosen. */
export function judgeOption(): Record<string, string> | undefined {
  const values = new FormData(form);
  const fields = JUDGE_FIELDS.map((name) => [name, String(values.get(name) ?? "").trim()]);
  return values.get("provider") ? Object.fromEntries(fields.filter(([, value]) => value)) : undefined;
}
