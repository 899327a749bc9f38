// Ground truth from any JSON API.
import { VeracadeError } from "../error.js";
import { checkOptions } from "../options.js";
import { CONNECTION_OPTIONS, type Connection, failed, fetchJson } from "./fetch.js";
import { type FactSource, notFound, pathSegment } from "./source.js";

const ID = "{id}";

/** Where an API keeps its records. */
export interface HttpSourceOptions extends Connection {
  /** The address of a record. `{id}` stands for its id, which is escaped. */
  url: string;
  /** The address of its list of snapshots. */
  snapshots_url?: string | undefined;
  /** Takes a record, or the list of snapshots, out of a reply that wraps it. */
  select?: ((reply: unknown) => unknown) | undefined;
}

/** A source that fetches each record with a GET request. */
export function httpSource(options: HttpSourceOptions): FactSource {
  checkOptions("httpSource", options, [...CONNECTION_OPTIONS, "snapshots_url", "select"], ["url"]);
  const { url, snapshots_url, select = (reply) => reply } = options;
  for (const [name, address] of Object.entries({ url, snapshots_url })) {
    // The id must not be able to choose the host.
    if (address !== undefined && !(/^https?:\/\/[^/?#{]+[/?]/.test(address) && address.includes(ID))) {
      throw new VeracadeError(
        "invalid_option",
        `httpSource: \`${name}\` must be an http(s) address with ${ID} after its host`,
      );
    }
  }
  return async (id, lookup) => {
    const get = async (address: string) => {
      const reply = await fetchJson(address.replaceAll(ID, pathSegment(id)), options, lookup);
      return reply === undefined ? undefined : select(reply);
    };
    const record = await get(url);
    if (record === undefined || record === null) throw notFound(id);
    if (snapshots_url === undefined) return { record };
    const snapshots = await get(snapshots_url);
    if (!Array.isArray(snapshots)) throw failed("gave no list of snapshots");
    return { record, snapshots };
  };
}
