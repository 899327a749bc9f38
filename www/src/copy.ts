// The two copy buttons.
import { find } from "./dom.js";
import type { Job } from "./job.js";
import { formatJson } from "./json.js";

const CONFIRMATION_MS = 1500;

/** What was last checked. */
export interface Checked {
  job: Job;
  request: object;
  result: unknown;
  thresholds: object;
  judge: Record<string, string> | undefined;
}

export function watchCopyButtons(latest: () => Checked | undefined): void {
  const formats = { "#copy-json": ({ result }: Checked) => JSON.stringify(result, null, 2), "#copy-code": asCode };
  for (const [id, format] of Object.entries(formats)) {
    const button = find(id);
    const label = button.textContent;
    button.addEventListener("click", async () => {
      const checked = latest();
      try {
        if (checked) await navigator.clipboard.writeText(format(checked));
        button.textContent = checked ? "Copied" : "Nothing to copy";
      } catch {
        button.textContent = "The browser refused";
      }
      setTimeout(() => button.replaceChildren(label ?? ""), CONFIRMATION_MS);
    });
  }
}

/** A program that makes the same check. The key is never part of it. */
function asCode({ job, request, thresholds, judge }: Checked): string {
  const options = { ...thresholds, ...(judge && { judge: { ...judge, api_key: judge.api_key && "YOUR_KEY" } }) };
  const written = (value: object) => formatJson(JSON.parse(JSON.stringify(value)));
  return `import { createVerifier } from "veracade";

const verifier = await createVerifier(${Object.keys(options).length > 0 ? written(options) : ""});
const result = await verifier.${job.method}(${written(request)});
console.log(result);
`;
}
