// What every entry point exports besides its own `createVerifier`.
export type { CallOptions, Progress } from "./call.js";
export { type ErrorCode, VeracadeError } from "./error.js";
export { type FirestoreSourceOptions, firestoreSource } from "./facts/firestore.js";
export { type HttpSourceOptions, httpSource } from "./facts/http.js";
export type { FactsInput } from "./facts/prepare.js";
export type { FactSource, GroundTruth } from "./facts/source.js";
export { type SqlSourceOptions, sqlSource } from "./facts/sql.js";
export { type Attempt, type GenerateOptions, generateVerified } from "./generate/generate.js";
export type * from "./generated/public.js";
export type { JudgeAnswer, JudgeCall, JudgeFunction, JudgeOption, JudgeVerdict } from "./judge/option.js";
export type { NliOptions } from "./model/choose.js";
export type { Prediction, PredictRequest } from "./model/model.js";
export type { ModelContent, ModelSource } from "./model/source.js";
export type { SubtitlesInput } from "./subtitles/bytes.js";
export type { Trace, TraceSpan } from "./trace.js";
export type { RequestOf, ResultOf, Verifier, VerifierOptions } from "./verifier.js";
