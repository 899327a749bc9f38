import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { availableParallelism } from "node:os";
import { createVerifier } from "../../entries/node.js";
import { messageOf, VeracadeError } from "../../error.js";
import { type HttpOptions, httpOptionsFrom, splitList } from "../../http/settings.js";
import { type Command, type Context, EXIT } from "../command.js";
import { drainOnSignal } from "../drain.js";
import { readOptions, VERIFIER_FLAGS } from "../options.js";
import { warn } from "../output.js";

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 8787;
const LAST_PORT = 65_535;
/** Room for the largest source that a job takes. */
const MAX_BODY_BYTES = 16 << 20;
const MOST_DEFAULT_THREADS = 4;
/** A copy of the model, with room for large requests beside it. */
const BYTES_PER_THREAD = 256 << 20;

export const serve: Command = {
  summary: "Serve every job over HTTP",
  usage: "",
  details: "Every route but /health needs the bearer token in VERACADE_API_TOKEN. Each request logs a line of JSON.",
  flags: {
    host: { value: "HOST", help: `The address to listen on (default ${DEFAULT_HOST})` },
    port: { value: "N", short: "p", help: `The port, or 0 for any free one (default PORT, or ${DEFAULT_PORT})` },
    public: { help: "Serve callers that have no token" },
    cors: { value: "ORIGINS", help: "Origins whose pages may call, separated by commas" },
    "max-body": { value: "BYTES", help: `The largest request body (default ${MAX_BODY_BYTES})` },
    ...VERIFIER_FLAGS,
  },
  examples: ["VERACADE_API_TOKEN=change-me veracade serve", "veracade serve --public --port 3000 --judge gemini"],

  async run(context) {
    if (context.files.length > 0) throw new VeracadeError("invalid_input", "serve takes no file; use --config");
    // Loaded here, so that other commands start without them.
    const [{ createHandler }, { getRequestListener }] = await Promise.all([
      import("../../http/index.js"),
      import("@hono/node-server"),
    ]);
    const options = httpOptions(context);
    const verifier = await createVerifier(await readOptions(context, defaultThreads()));
    if (context.flags["require-model"]) await verifier.loadModel();
    const handler = createHandler(verifier, options);
    const server = createServer(getRequestListener(handler, { overrideGlobalObjects: false }));

    const address = await listen(server, context);
    drainOnSignal(server);
    warn(`listening on ${address}`);
    if (!options.token && !options.public) warn("only /health will answer: set VERACADE_API_TOKEN, or pass --public");
    await once(server, "close");
    verifier.dispose();
    return EXIT.passed;
  },
};

/** One for each core, as far as a container's memory allows. */
function defaultThreads(): number {
  const affordable = Math.floor((process.constrainedMemory() || Number.POSITIVE_INFINITY) / BYTES_PER_THREAD);
  return Math.max(1, Math.min(availableParallelism(), affordable, MOST_DEFAULT_THREADS));
}

function httpOptions(context: Context): HttpOptions {
  const fromEnvironment = httpOptionsFrom(process.env);
  const origins = context.value("cors");
  const maxBody = context.integer("max-body", 1, Number.MAX_SAFE_INTEGER);
  return {
    ...fromEnvironment,
    public: context.flags.public ? true : fromEnvironment.public,
    cors_origins: origins === undefined ? fromEnvironment.cors_origins : splitList(origins),
    max_body_bytes: maxBody ?? fromEnvironment.max_body_bytes ?? MAX_BODY_BYTES,
  };
}

async function listen(server: Server, context: Context): Promise<string> {
  const host = context.value("host") || DEFAULT_HOST;
  const port = context.integer("port", 0, LAST_PORT) ?? Number(process.env.PORT || DEFAULT_PORT);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new VeracadeError("invalid_option", `cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
