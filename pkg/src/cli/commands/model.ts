import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { VeracadeError } from "../../error.js";
import { type Manifest, totalBytes } from "../../nli/manifest.js";
import { download } from "../../nli/pack/hub.js";
import { checkArchitecture, checkTarget, packModel, SOURCE_FILES } from "../../nli/pack/index.js";
import { type Command, EXIT } from "../command.js";
import { print, showProgress } from "../output.js";
import { escapeControls } from "../terminal.js";

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
const MEGABYTE = 1e6;

export const model: Command = {
  summary: "Pack another DeBERTa-v3 NLI model for Tier 2",
  usage: "pack MODEL [flags]",
  details: `MODEL is a Hugging Face id, or a folder with ${SOURCE_FILES.join(", ")}.`,
  flags: {
    out: { value: "DIR", short: "o", help: "Where to write the pack (default: NAME-pack)" },
    revision: { value: "REF", help: "The commit, branch or tag to download (default: main)" },
  },
  examples: [
    "veracade model pack MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli --out base",
    "veracade model pack ./my-fine-tuned-model",
  ],
  async run(context) {
    const [action, source, ...extra] = context.files;
    if (action !== "pack" || !source || extra.length > 0) {
      throw new VeracadeError("invalid_input", "expected: veracade model pack MODEL");
    }
    const name = basename(resolve(source));
    const target = context.value("out") ?? `${name}-pack`;
    await checkTarget(target);
    const manifest = existsSync(source)
      ? await packModel(source, target, { name })
      : await packFromHub(source, context.value("revision") ?? "main", target);
    const size = (totalBytes(manifest.files) / MEGABYTE).toFixed(1);
    await print(escapeControls(`Packed ${manifest.model.name} (${size} MB). Use it with --model ${target}`));
    return EXIT.passed;
  },
};

async function packFromHub(id: string, revision: string, target: string): Promise<Manifest> {
  if (!HUB_ID.test(id)) {
    throw new VeracadeError("invalid_input", `"${id}" is neither a folder nor a Hugging Face id such as owner/name`);
  }
  const folder = await mkdtemp(join(tmpdir(), "veracade-model-"));
  try {
    for (const name of SOURCE_FILES) {
      const onBytes = (bytes: number) => showProgress(`Downloading ${name}: ${Math.round(bytes / MEGABYTE)} MB`);
      await download({ model: id, revision, name }, join(folder, name), onBytes);
      // A model of another kind is refused before its weights are downloaded.
      if (name === "config.json") await checkArchitecture(folder);
    }
    showProgress("Packing");
    return await packModel(folder, target, { name: id, revision });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
