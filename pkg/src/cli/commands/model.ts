import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { VeracadeError } from "../../error.js";
import { ANY_LANGUAGE, ENGLISH, readLanguages } from "../../nli/languages.js";
import { type Manifest, totalBytes } from "../../nli/manifest.js";
import { Adapter } from "../../nli/pack/adapter.js";
import { CARD_FILE } from "../../nli/pack/card.js";
import { download } from "../../nli/pack/hub.js";
import { checkArchitecture, checkTarget, packModel, SOURCE_FILES } from "../../nli/pack/index.js";
import { type Command, EXIT } from "../command.js";
import { print, showProgress } from "../output.js";
import { escapeControls } from "../terminal.js";

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
const MEGABYTE = 1e6;

export const model: Command = {
  summary: "Pack another NLI model for Tier 2, or an encoder for translations",
  usage: "pack MODEL [flags]",
  details: `MODEL is a Hugging Face id, or a folder with ${SOURCE_FILES.join(", ")}.`,
  flags: {
    out: { value: "DIR", short: "o", help: "Where to write the pack (default: NAME-pack)" },
    revision: { value: "REF", help: "The commit, branch or tag to download (default: main)" },
    adapter: { value: "FILE", help: "An adapter from train/train.py, to merge into the model" },
    languages: { value: "LIST", help: "What it reads, such as en,de, or * for all (default: as its card says, or en)" },
  },
  examples: [
    "veracade model pack MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli --out base",
    "veracade model pack sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 --out encoder",
    "veracade model pack ./my-fine-tuned-model --languages en,de",
    "veracade model pack cross-encoder/nli-deberta-v3-xsmall --adapter run/adapter.safetensors --out mine",
  ],
  async run(context) {
    const [action, source, ...extra] = context.files;
    if (action !== "pack" || !source || extra.length > 0) {
      throw new VeracadeError("invalid_input", "expected: veracade model pack MODEL");
    }
    const name = basename(resolve(source));
    const target = context.value("out") ?? `${name}-pack`;
    const languages = languagesIn(context.value("languages"));
    await checkTarget(target);
    const adapterFile = context.value("adapter");
    const adapter = adapterFile === undefined ? undefined : await Adapter.open(adapterFile);
    const manifest = existsSync(source)
      ? await packModel(source, target, { name }, languages, adapter)
      : await packFromHub(source, context.value("revision") ?? "main", target, languages, adapter);
    const size = (totalBytes(manifest.files) / MEGABYTE).toFixed(1);
    const flag = manifest.kind === "encoder" ? "--encoder" : "--model";
    const reads = (manifest.languages ?? ENGLISH).join(", ").replace(ANY_LANGUAGE, "any language");
    await print(escapeControls(`Packed ${manifest.model.name} (${size} MB). Use it with ${flag} ${target}`));
    await print(`It reads ${reads}.`);
    return EXIT.passed;
  },
};

function languagesIn(list: string | undefined): string[] | undefined {
  const languages = readLanguages(list?.split(","));
  if (languages || list === undefined) return languages;
  throw new VeracadeError("invalid_option", "--languages: expected tags such as en,de,pt-BR, or * for all");
}

async function packFromHub(
  id: string,
  revision: string,
  target: string,
  languages?: string[],
  adapter?: Adapter,
): Promise<Manifest> {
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
    if (!languages) await download({ model: id, revision, name: CARD_FILE, optional: true }, join(folder, CARD_FILE));
    showProgress("Packing");
    return await packModel(folder, target, { name: id, revision }, languages, adapter);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
