import { VeracadeError } from "../../error.js";
import { reviewExtraction } from "../../review/jobs.js";
import type { RequestOf, ResultOf } from "../../verifier.js";
import type { Context } from "../command.js";
import { decisionTable, summaryLine } from "../decisions.js";
import { nameOf, naming, readRequiredData, readText, STDIN } from "../input.js";
import { jobCommand } from "../job.js";
import { styled, type Terminal } from "../terminal.js";

type Request = RequestOf<"extraction">;
type Result = ResultOf<"extraction">;

export const extraction = jobCommand<Request, Result>({
  summary: "Check every field of extracted JSON against a source",
  details: "A request has source, data, and optionally schema and skip. With --source, FILE is the data alone.",
  examples: [
    "veracade extraction request.json",
    "veracade extraction invoice.json --source invoice.txt --schema schema.json",
    "veracade extraction requests.jsonl --skip '/id,/lines/*/category'",
  ],
  flags: {
    source: { value: "FILE", help: "The document that the data was extracted from" },
    schema: { value: "FILE", help: "The data's JSON Schema" },
    skip: { value: "POINTERS", help: "Fields to leave out, as JSON Pointers with commas between" },
  },
  verify: (verifier, request, options) => verifier.verifyExtraction(request, options),
  passed: (result) => result.passed,
  review: reviewExtraction,
  render,
  defaults,
  async checkFiles(context, options) {
    if (context.value("source") === undefined || /\.(jsonl|ndjson)$/i.test(context.files[0] ?? "")) return undefined;
    if (context.files.length > 1) throw new VeracadeError("invalid_input", "with --source, name one file of data");
    const path = context.files[0] ?? STDIN;
    const data = await readRequiredData(path);
    const request = { ...(await defaults(context)), data } as Request;
    const verifier = await context.verifier();
    const result = await naming(nameOf(path), () => verifier.verifyExtraction(request, options));
    return {
      result,
      passed: result.passed,
      render: (terminal) => render(result, terminal),
      reviews: () => [reviewExtraction(request, result)],
    };
  },
});

async function defaults(context: Context): Promise<Partial<Request>> {
  const [source, schema, skip] = ["source", "schema", "skip"].map((flag) => context.value(flag));
  return {
    ...(source && { source: await readText(source) }),
    ...(schema && { schema: await readRequiredData(schema) }),
    ...(skip && { skip: skip.split(",") }),
  } as Partial<Request>;
}

function render({ passed, fields, omissions, inconsistencies = [], usage }: Result, terminal: Terminal): string {
  const rows = fields.map((field) => ({ ...field, item: `${field.path} = ${JSON.stringify(field.value)}` }));
  const notes = (title: string, colour: "red" | "yellow", list: { path: string; reason: string }[]): string[] => {
    const lines = list.map(({ path, reason }) => [styled(colour, `✗ ${path || "(the data)"}`), reason]);
    return lines.length > 0 ? [terminal.table([title, "Why"], lines)] : [];
  };
  const omitted = omissions.length > 0 ? `; ${omissions.length} omitted` : "";
  return [
    decisionTable(terminal, "Field", rows),
    ...notes("Omitted from", "red", omissions),
    ...notes("Does not add up", "yellow", inconsistencies),
    summaryLine(terminal, passed, rows, usage) + omitted,
  ].join("\n\n");
}
