// What is wrong with a result of any job, in sentences for the generator.
import { VeracadeError } from "../error.js";
import { isRecord } from "../json.js";

/** The lists in which a result gives its own account of what to put right. */
const ACCOUNTS = ["issues", "revision_notes"];
/** The lists of items that each have a status or are a failure. */
const ITEM_LISTS = ["entities", "fields", "claims", "omissions", "failures"];

type Item = Record<string, unknown>;

/** Nothing if the result passed, and otherwise at least one sentence. */
export function issuesOf(result: unknown, allowUnchecked: boolean): string[] {
  const passed = isRecord(result) && (result.passed ?? (isRecord(result.notes) ? result.notes.passed : undefined));
  if (!isRecord(result) || typeof passed !== "boolean") {
    throw new VeracadeError("invalid_option", "generateVerified: `verify` must give a result that has `passed`");
  }
  const unverifiable = allowUnchecked ? [] : itemsOf(result.unchecked).filter((item) => item.about_record);
  const removals = unverifiable.map(({ text }) => `The record cannot confirm "${text}": leave it out.`);
  if (passed) return removals;

  const account = ACCOUNTS.flatMap((key) => result[key] ?? []).filter((line) => typeof line === "string");
  const faults = account.length > 0 ? account : ITEM_LISTS.flatMap((key) => itemsOf(result[key]).flatMap(describe));
  return [...(faults.length > 0 ? faults : ["The output did not pass verification."]), ...removals];
}

function itemsOf(list: unknown): Item[] {
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function describe(item: Item): string[] {
  const name = item.name ?? item.key ?? item.path ?? item.text ?? item.code;
  const own = item.status === "supported" ? [] : [`${name}: ${item.reason ?? item.message}`];
  const properties = itemsOf(item.properties).flatMap(describe);
  return [...own, ...properties.map((line) => `${name}, ${line}`)];
}
