import type { Command } from "../command.js";
import { answer } from "./answer.js";
import { claims } from "./claims.js";
import { entities } from "./entities.js";
import { evaluate } from "./eval.js";
import { extraction } from "./extraction.js";
import { facts } from "./facts.js";
import { init } from "./init.js";
import { model } from "./model.js";
import { predict } from "./predict.js";
import { serve } from "./serve.js";
import { subtitles } from "./subtitles.js";
import { translation } from "./translation.js";

/** Every command, in the order that `--help` lists them. */
export const COMMANDS: Record<string, Command> = {
  entities,
  extraction,
  claims,
  answer,
  facts,
  translation,
  subtitles,
  eval: evaluate,
  predict,
  model,
  serve,
  init,
};
