// The formats for a person who reviews many results.
import { basename } from "node:path";
import { isRecord } from "../../json.js";
import type { Review } from "../../review/review.js";
import type { Context } from "../command.js";
import { STDIN } from "../input.js";
import { print } from "../output.js";
import { CSV_HEADER, csvRows } from "./csv.js";

export const REVIEW_FORMATS = ["html", "csv"] as const;
export type ReviewFormat = (typeof REVIEW_FORMATS)[number];

export interface ReviewWriter {
  add(review: Review): Promise<void>;
  end(): Promise<void>;
}

export function isReviewFormat(format: string): format is ReviewFormat {
  return REVIEW_FORMATS.some((name) => name === format);
}

/** The name that a request gives itself. */
export function idOf(request: unknown): string | undefined {
  const id = isRecord(request) ? (request.id ?? request.task_id ?? request.query_id) : undefined;
  return typeof id === "string" || typeof id === "number" ? String(id) : undefined;
}

export function reviewWriter(format: ReviewFormat, context: Context): ReviewWriter {
  return format === "csv" ? csvWriter() : pageWriter(context);
}

/** Rows go out as they come. */
function csvWriter(): ReviewWriter {
  let header = [CSV_HEADER];
  const write = async (rows: string[]) => {
    for (const row of [...header, ...rows]) await print(`${row}\r`);
    header = [];
  };
  return { add: (review) => write(csvRows(review)), end: () => write([]) };
}

/** The worst comes first, so the page waits for the last review. */
function pageWriter({ name, files }: Context): ReviewWriter {
  const reviews: Review[] = [];
  const names = files.filter((file) => file !== STDIN).map((file) => basename(file));
  return {
    add: async (review) => void reviews.push(review),
    async end() {
      const { htmlPage } = await import("./html.js");
      const title = `Veracade ${name}${names.length > 0 ? `: ${names.join(", ")}` : ""}`;
      for (const piece of htmlPage(title, reviews)) await print(piece);
    },
  };
}
