// Ground truth from D1 or any other SQL database.
import { VeracadeError } from "../error.js";
import { checkOptions } from "../options.js";
import { failed } from "./fetch.js";
import { type FactSource, lookUp, notFound, type RecordId } from "./source.js";

/** The part of a D1 binding that is used. */
export interface SqlDatabase {
  prepare(sql: string): { bind(...values: unknown[]): { all(): Promise<{ results?: unknown[] }> } };
}

/** Runs a statement with bound parameters on any other driver, and gives its rows. */
export type SqlQuery = (sql: string, parameters: RecordId[]) => unknown[] | Promise<unknown[]>;

/** The statements that read a record. Each takes its id as the one bound parameter. */
export interface SqlSourceOptions {
  database: SqlDatabase | SqlQuery;
  /** Gives exactly one row: `SELECT * FROM games WHERE id = ?`. */
  record: string;
  /** Gives a row for each snapshot. */
  snapshots?: string | undefined;
}

/** A source that runs the caller's own statements. The id is bound, and never written into them. */
export function sqlSource(options: SqlSourceOptions): FactSource {
  checkOptions("sqlSource", options, ["snapshots"], ["database", "record"]);
  const { database } = options;
  if (typeof database !== "function" && typeof database?.prepare !== "function") {
    throw new VeracadeError("invalid_option", "sqlSource: `database` must be a D1 binding or a function");
  }
  const select = async (sql: string, id: RecordId) => {
    const rows = await lookUp("sqlSource", async () =>
      typeof database === "function" ? database(sql, [id]) : (await database.prepare(sql).bind(id).all()).results,
    );
    if (!Array.isArray(rows)) throw failed("gave no list of rows");
    return rows;
  };
  return async (id) => {
    const [record, ...others] = await select(options.record, id);
    if (record === undefined) throw notFound(id);
    if (others.length > 0) throw failed(`gave ${others.length + 1} rows for one record`);
    return { record, snapshots: options.snapshots === undefined ? undefined : await select(options.snapshots, id) };
  };
}
