#!/usr/bin/env node
// Builds the demo, and the package if there is none, then serves it on 127.0.0.1 at the port in PORT.
//
//   node scripts/demo.mjs [--build-only]
import { parseArgs } from "node:util";
import { BuildError, exec, main } from "./build/support.mjs";
import { buildSite, siteDir } from "./demo/build.mjs";

const DEFAULT_PORT = 8080;
const HOST = "127.0.0.1";

const { values } = parseArgs({ options: { "build-only": { type: "boolean" } } });

await main(async () => {
  const port = Number(process.env.PORT || DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65535)
    throw new BuildError(`PORT is not a port: ${process.env.PORT}`);
  exec(process.execPath, ["scripts/build.mjs", "--if-missing"]);
  await buildSite();
  if (values["build-only"]) console.log("The demo is in www/dist.");
  else await listen(port);
});

/** @param {number} port */
async function listen(port) {
  // Imported only now, as the build is what installs them on a fresh clone.
  const { serve } = await import("@hono/node-server");
  const { serveStatic } = await import("@hono/node-server/serve-static");
  const { Hono } = await import("hono");
  const { fetch } = new Hono().use(serveStatic({ root: siteDir }));
  await new Promise((listening, failed) => {
    const server = serve({ fetch, port, hostname: HOST }, (address) =>
      listening(console.log(`The demo is at http://${HOST}:${address.port}/`)),
    );
    server.on("error", (error) =>
      failed(new BuildError(`cannot serve the demo (${error.message}); set PORT to another port`)),
    );
  });
}
