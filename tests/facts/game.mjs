// The game that the tests share.
import { readFileSync } from "node:fs";

export const { record: game, snapshots } = JSON.parse(
  readFileSync(new URL("../../examples/facts/pick.json", import.meta.url), "utf8"),
);
