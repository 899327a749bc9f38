// Findings as SARIF 2.1.0, which code hosts show on the lines of a pull request.
import { relative, sep } from "node:path";
import { VeracadeError } from "../../error.js";
import { type Command, type Context, EXIT } from "../command.js";
import { type Job, jobCommand, type Outcome } from "../job.js";
import { print, serialise, showCallProgress } from "../output.js";
import { type Finding, fingerprint, isHard } from "./findings.js";

/** The outcome for files, whose findings have lines. */
export interface FileOutcome extends Outcome {
  findings: Finding[];
}

/** Makes the command, with `--format sarif`, for a job whose `checkFiles` gives a `FileOutcome`. */
export function sarifCommand<Request, Result>(job: Job<Request, Result>): Command {
  const command = jobCommand(job);
  const help = "text, json, yaml, html, csv or sarif (default: text on a terminal, else json)";
  const run = async (context: Context) => {
    const isSarif = context.value("format")?.toLowerCase() === "sarif";
    if (context.flags.jsonl) refuseForRequests(context);
    if (!isSarif) return command.run(context);
    const outcome = (await job.checkFiles?.(context, { onProgress: showCallProgress })) as FileOutcome;
    await print(await serialise(toSarif(outcome.findings), "json"));
    return outcome.passed ? EXIT.passed : EXIT.failed;
  };
  return { ...command, flags: { ...command.flags, format: { value: "FORMAT", short: "f", help } }, run };
}

/** A request is not a file of strings, so there is no place to point at or to accept. */
export function refuseForRequests(context: Context): undefined {
  const isSarif = context.value("format")?.toLowerCase() === "sarif";
  const flag = isSarif ? "format sarif" : ["baseline", "update-baseline"].find((name) => context.flags[name]);
  if (flag) throw new VeracadeError("invalid_option", `--${flag}: give translated files, not a request`);
}

function toSarif(findings: Finding[]): object {
  const level = (code: string) => (isHard({ code }) ? "error" : "warning");
  const rules = [...new Set(findings.map(({ code }) => code))].sort().map((id) => {
    const words = id.replace(/^(HARD|SOFT)_/, "").replaceAll("_", " ");
    const text = words.charAt(0) + words.slice(1).toLowerCase();
    return { id, shortDescription: { text }, defaultConfiguration: { level: level(id) } };
  });
  const results = findings.map((finding) => {
    const { file, line, language, key, code, message } = finding;
    const uri = relative(".", file).split(sep).map(encodeURIComponent).join("/");
    const subject = [key, language && `(${language})`].filter(Boolean).join(" ");
    return {
      ruleId: code,
      level: level(code),
      // Square brackets would start a link.
      message: { text: (key ? `${subject}: ${message}` : message).replace(/[\\[\]]/g, "\\$&") },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
      partialFingerprints: { "veracade/v1": fingerprint(language, key, finding.fingerprint) },
    };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Veracade", rules } }, results }],
  };
}
