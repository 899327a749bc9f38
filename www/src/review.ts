// The rendering that the demo shares with the command line's report. The build points this file at its copy of the package.
export { pointerStep } from "../../pkg/dist/lib/review/documents.js";
export { reviewFacts } from "../../pkg/dist/lib/review/facts.js";
export { reviewAnswer, reviewEntities, reviewExtraction } from "../../pkg/dist/lib/review/jobs.js";
export * from "../../pkg/dist/lib/review/marks.js";
export * from "../../pkg/dist/lib/review/markup.js";
export * from "../../pkg/dist/lib/review/render.js";
export * from "../../pkg/dist/lib/review/review.js";
export { reviewSubtitles, reviewTranslation } from "../../pkg/dist/lib/review/translation.js";
