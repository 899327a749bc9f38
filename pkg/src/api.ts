// What every entry point exports besides its own `createVerifier`.
export type { CallOptions, Progress } from "./call.js";
export { type ErrorCode, VeracadeError } from "./error.js";
export type * from "./generated/types.js";
export type { JudgeAnswer, JudgeCall, JudgeFunction, JudgeOption, JudgeVerdict } from "./judge/option.js";
export type { NliOptions } from "./model/choose.js";
export type { Prediction, PredictRequest } from "./model/model.js";
export type { ModelContent, ModelSource } from "./model/source.js";
export type { SubtitlesInput } from "./subtitles/bytes.js";
export type { RequestOf, ResultOf, Verifier, VerifierOptions } from "./verifier.js";
