import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, VeracadeError } from "../../error.js";
import { type Command, EXIT } from "../command.js";
import { print } from "../output.js";

const PACKAGE = fileURLToPath(new URL("../../../../..", import.meta.url));
const DEFAULT_FOLDER = "veracade-worker";
const CONFIG = "wrangler.jsonc";
const SCRIPT = "src/index.ts";
const IGNORE = ".gitignore";

export const init: Command = {
  summary: "Write a Cloudflare Worker that is ready to deploy",
  usage: "worker [DIR]",
  details: `The folder (default ${DEFAULT_FOLDER}) takes its code and weights from this installed package.`,
  flags: {},
  examples: ["veracade init worker", "veracade init worker services/verify"],

  async run({ files: [template, folder = DEFAULT_FOLDER, ...extra] }) {
    if (template !== "worker" || extra.length > 0)
      throw new VeracadeError("invalid_input", "usage: veracade init worker [DIR]");
    const taken = [CONFIG, SCRIPT].map((name) => join(folder, name)).find(existsSync);
    if (taken) throw new VeracadeError("invalid_input", `${taken} already exists; name another folder`);
    try {
      writeWorker(folder);
    } catch (error) {
      throw new VeracadeError("invalid_input", `cannot write ${folder}: ${messageOf(error)}`);
    }
    await print(
      `Wrote ${folder}. In that folder:\n\n  npx wrangler deploy\n  npx wrangler secret put VERACADE_API_TOKEN`,
    );
    return EXIT.passed;
  },
};

function writeWorker(folder: string): void {
  const template = (name: string) => readFileSync(join(PACKAGE, "worker", name), "utf8");
  mkdirSync(dirname(join(folder, SCRIPT)), { recursive: true });
  writeFileSync(join(folder, SCRIPT), template(SCRIPT));
  writeFileSync(join(folder, CONFIG), pointAtPackage(template(CONFIG), realpathSync(folder)));
  if (!existsSync(join(folder, IGNORE))) writeFileSync(join(folder, IGNORE), ".wrangler\n.dev.vars\n");
}

/** The weights stay in the package, so that an upgrade changes them together with the code that reads them. */
function pointAtPackage(config: string, folder: string): string {
  const pathTo = (inPackage: string) =>
    JSON.stringify(`./${relative(folder, join(PACKAGE, inPackage)).replaceAll(sep, "/")}`);
  const withModel = config.replace('"../pkg/dist/model"', () => pathTo("pkg/dist/model"));
  if (findsPackage(folder)) return withModel;
  const alias = `"alias": { "veracade/worker": ${pathTo("pkg/dist/lib/worker/index.js")} },`;
  return withModel.replace('"main"', (main) => `${alias}\n  ${main}`);
}

/** False outside the project that installed the package. */
function findsPackage(folder: string): boolean {
  try {
    return createRequire(join(folder, SCRIPT)).resolve("veracade/worker").startsWith(PACKAGE);
  } catch {
    return false;
  }
}
