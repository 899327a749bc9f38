// The command line's own readers. As with veracade.ts, the build points this file at its copy of the package.
export { parseJson } from "../../pkg/dist/lib/cli/parse.js";
export { languageOfName } from "../../pkg/dist/lib/cli/translation/language.js";
export { decode } from "../../pkg/dist/lib/decode.js";
export { jsonIn } from "../../pkg/dist/lib/reply.js";
export { decodeFor } from "../../pkg/dist/lib/subtitles/bytes.js";
