// Real workerd, through wrangler, with everything that would reach the network turned off.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root, runProgram, tempFolder } from "./veracade.mjs";

const OFFLINE = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_LOG_PATH: tempFolder(),
};
Object.assign(process.env, OFFLINE);

/** A folder holding `files`, in which `veracade` is installed as a link to this checkout. */
export function workerProject(files) {
  const folder = tempFolder(files);
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/veracade"), "junction");
  return folder;
}

/** Runs `wrangler ARGS` in a folder, and gives `{status, stdout, stderr}`. */
export function runWrangler(args, cwd) {
  return runProgram(process.execPath, [join(root, "tests/node_modules/wrangler/bin/wrangler.js"), ...args], {
    cwd,
    env: OFFLINE,
  });
}

/**
 * Starts the Worker of a wrangler.jsonc on loopback, with `vars` over its own.
 * Gives `{url, inspectorUrl, fetch(path, init), close()}`.
 */
export async function startWorker(config, { vars = {}, persist = false, inspect = false } = {}) {
  const { unstable_startWorker } = await import("wrangler");
  const bindings = Object.fromEntries(
    Object.entries(vars).map(([name, value]) => [
      name,
      { type: typeof value === "string" ? "plain_text" : "json", value },
    ]),
  );
  const loopback = { hostname: "127.0.0.1", port: 0 };
  const dev = {
    server: loopback,
    inspector: inspect && loopback,
    watch: false,
    logLevel: "error",
    persist,
  };
  const worker = await unstable_startWorker({ config, bindings, dev });
  // Wrangler's proxies are left out: one drops requests while the isolate is busy, the other records the weights.
  const { proxyData } = await new Promise((resolve) => {
    worker.raw.proxy.onReloadComplete = resolve;
  });
  const url = `http://127.0.0.1:${proxyData.userWorkerUrl.port}`;
  const inspector = proxyData.userWorkerInspectorUrl;
  const inspectorUrl = inspector && `ws://127.0.0.1:${inspector.port}${inspector.pathname}`;
  // A kept connection that workerd closes while this process is busy would fail the next request.
  const send = (path, init) => fetch(url + path, { ...init, headers: { connection: "close", ...init?.headers } });
  return { url, inspectorUrl, fetch: send, close: () => worker.dispose() };
}
