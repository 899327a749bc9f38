// The file of findings that a team has accepted.
import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname, relative, sep } from "node:path";
import { messageOf, VeracadeError } from "../../error.js";
import { isRecord } from "../../json.js";
import type { Context } from "../command.js";
import { readData } from "../input.js";
import { warn } from "../output.js";
import { type Finding, isHard, type Place } from "./findings.js";

const VERSION = 1;

/** What is left of a run's findings once the baseline has had its say. */
export interface Verdict {
  /** None of `findings` is hard. */
  passed: boolean;
  findings: Finding[];
  /** How many more the baseline accepts, if there is one. */
  accepted?: number;
}

/** A finding as stored: its path is relative to the baseline, and it has no line, which any edit would move. */
type Accepted = Omit<Finding, "line">;
type Scope = Pick<Place, "file" | "language">;

/** Applies `--baseline`, after `--update-baseline` has replaced its entries for the translations in `checked`. */
export async function applyBaseline(context: Context, findings: Finding[], checked: Scope[]): Promise<Verdict> {
  const [path, update] = [context.value("baseline"), Boolean(context.flags["update-baseline"])];
  if (path === undefined) {
    if (update) throw new VeracadeError("invalid_option", "--update-baseline: name the file with --baseline");
    return { passed: !findings.some(isHard), findings };
  }
  const local = (file: string) => relative(dirname(path), file).replaceAll(sep, "/");
  const stored = ({ line: _, ...finding }: Finding): Accepted => ({ ...finding, file: local(finding.file) });
  let entries = update && !existsSync(path) ? [] : await readBaseline(path);
  if (update) {
    const replaced = new Set(checked.map((scope) => scopeOf({ ...scope, file: local(scope.file) })));
    const kept = entries.filter((entry) => !replaced.has(scopeOf(entry)));
    // An entry that stays keeps whatever was written into it, such as a reason.
    const earlier = new Map(entries.map((entry) => [identity(entry), entry]));
    entries = [...kept, ...findings.map(stored).map((entry) => earlier.get(identity(entry)) ?? entry)];
    await writeBaseline(path, entries);
    warn(`${path} now accepts ${findings.length} from this run`);
  }
  const known = new Set(entries.map(identity));
  const fresh = findings.filter((finding) => !known.has(identity(stored(finding))));
  return { passed: !fresh.some(isHard), findings: fresh, accepted: findings.length - fresh.length };
}

/** Only a string catalogue holds languages that are checked apart. */
function scopeOf({ file, language }: Scope): string {
  return JSON.stringify([file, /\.xcstrings$/i.test(file) ? language : ""]);
}

function identity(entry: Accepted): string {
  return JSON.stringify([scopeOf(entry), entry.key, entry.fingerprint]);
}

async function readBaseline(path: string): Promise<Accepted[]> {
  if (!existsSync(path)) {
    throw new VeracadeError("invalid_input", `there is no baseline ${path}; make it with --update-baseline`);
  }
  const data = await readData(path);
  const isEntry = (entry: unknown) =>
    isRecord(entry) && ["file", "key", "fingerprint"].every((field) => typeof entry[field] === "string");
  if (isRecord(data) && data.version === VERSION && Array.isArray(data.accepted) && data.accepted.every(isEntry)) {
    return data.accepted;
  }
  throw new VeracadeError("invalid_input", `${path}: not a baseline of version ${VERSION}`);
}

async function writeBaseline(path: string, entries: Accepted[]): Promise<void> {
  const sorted = [...new Map(entries.map((entry) => [identity(entry), entry]))].sort(([a], [b]) => (a < b ? -1 : 1));
  const text = JSON.stringify({ version: VERSION, accepted: sorted.map(([, entry]) => entry) }, null, 2);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, `${text}\n`);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw new VeracadeError("invalid_input", `cannot write ${path}: ${messageOf(error)}`);
  }
}
