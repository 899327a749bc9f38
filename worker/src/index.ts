import { createWorker } from "veracade/worker";

// Settings are in wrangler.jsonc. For those that need code, pass `(env) => options`.
export default createWorker();
