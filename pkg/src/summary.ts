// What logs and traces say of a result: counts and codes, and nothing that the caller wrote.
import type { Usage } from "./generated/types.js";
import { isRecord } from "./json.js";

const ITEM_LISTS = ["entities", "properties", "fields", "claims", "checked"];

export interface Summary {
  passed?: boolean;
  /** Items by the tier that decided them. */
  tiers: Record<"1" | "2" | "3" | "unchecked", number>;
  usage?: Usage;
}

export function summarise(result: unknown): Summary {
  const summary: Summary = { tiers: { 1: 0, 2: 0, 3: 0, unchecked: 0 } };
  if (!isRecord(result)) return summary;
  countTiers(result, summary.tiers);
  // Translation and subtitle reports keep these under `notes`.
  const { passed, usage } = isRecord(result.notes) ? result.notes : result;
  if (typeof passed === "boolean") summary.passed = passed;
  if (usage) summary.usage = usage as Usage;
  return summary;
}

function countTiers(parent: Record<string, unknown>, tiers: Summary["tiers"]): void {
  for (const item of ITEM_LISTS.flatMap((list) => parent[list]).filter(isRecord)) {
    tiers[(item.tier ?? "unchecked") as keyof typeof tiers]++;
    countTiers(item, tiers);
  }
  // Facts list unchecked statements apart, and the relay lists the judge's verdicts.
  const length = (list: unknown) => (Array.isArray(list) ? list.length : 0);
  const ruled = [parent.verdicts].flat().filter((outcome) => isRecord(outcome) && outcome.verdict).length;
  tiers[3] += ruled;
  tiers.unchecked += length(parent.unchecked) + length(parent.verdicts) - ruled;
}
