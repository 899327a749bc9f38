// How providers fail. Each row: a name, the reply, what the reason must say, and how many requests it may cost.
import { KEY } from "../support/provider.mjs";

/** The first attempt and the two retries that are the default. */
const RETRIED = 3;
/** The first cap on tokens, and one other. */
const RESIZED = 2;
const QUICKLY = { "retry-after-ms": "1" };
const CUT_OFF = /cut off.*judge\.max_output_tokens/;
const NOT_JSON = /not the JSON asked for/;
const BAD_KEY = /refused the key.*judge\.api_key/;
const RETIRED = /retired.*judge\.model/;
const TOO_LARGE = /too large for the judge.*judge\.max_output_tokens/;
const QUOTA = /quota or spending limit/;

const error = (status, details, headers) => () => ({
  status,
  headers,
  body: { error: { message: `Failed for key ${KEY}.`, ...details } },
});
const says = (change, stop) => (request) => ({ body: request.reply(change(request.text, request), stop) });
const stops = (cause) => says((text) => text, cause);
const editing = (edit) => says((_, { verdicts }) => JSON.stringify({ verdicts: verdicts.flatMap(edit) }));
const retried = (statuses) =>
  statuses.map((status) => [`HTTP ${status}`, error(status, {}, QUICKLY), new RegExp(`HTTP ${status}`), RETRIED]);

function stall({ response }) {
  response.writeHead(200).write("{");
}

function reset({ response }) {
  response.destroy();
}

const COMMON = [
  ["a hang", () => {}, /timed out/],
  ["a body that never ends", stall, /timed out/],
  ["a dropped connection", reset, /could not be reached: the connection/, RETRIED],
  ["a redirect", () => ({ status: 307, headers: { location: "/elsewhere" }, body: "" }), /redirects/],
  ["a proxy's error page", () => ({ status: 502, headers: QUICKLY, body: `<html>${KEY}</html>` }), /HTTP 502/, RETRIED],
  ["a page of HTML", () => ({ body: "<html>supported</html>" }), /no answer/],
  ["an enormous reply", () => ({ body: " ".repeat(3 << 20) }), /too large/],
  ["an error under status 200", error(200), /refused the request/],
  ["a refused request", error(400), /HTTP 400: Failed for key \[redacted\]/],
  ["a wait of hours", error(429, {}, { "retry-after": "7200" }), /judge\.max_retry_delay_ms/],
  ["prose", says(() => "Both claims are supported."), NOT_JSON],
  ["half of the JSON", says((text) => text.slice(0, -3)), NOT_JSON],
  ["verdicts inside an unfinished think block", says((text) => `<think>${text}`), NOT_JSON],
  ["any object", says(() => '{"supported": true}'), /no list of verdicts/],
  ["an empty list", editing(() => []), /no verdict/],
  ["an unknown verdict", editing((entry) => ({ ...entry, verdict: "probably" })), /verdict was not/],
  ["two minds", editing((entry) => [entry, { ...entry, verdict: "unsupported" }]), /conflicting/],
  ["an invented quote", editing((entry) => ({ ...entry, quote: `It was so, said ${KEY}.`, reason: KEY })), /quot/],
  ["no quote", editing((entry) => ({ ...entry, quote: "" })), /quot/],
];

const perDay = { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel-FreeTier" }] };
const retryInfo = (retryDelay) => ({ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay });
const workersAi = (status, code, message) => () => ({ status, body: { success: false, errors: [{ code, message }] } });
const upstream = { code: 502, message: "Provider returned error" };
const choice = (message) => () => ({ body: { choices: [{ finish_reason: "stop", message }] } });

export const FAILURES = {
  gemini: [
    ...COMMON,
    ...retried([408, 429, 500, 502, 503, 504]),
    ["MAX_TOKENS", stops("MAX_TOKENS"), CUT_OFF, RESIZED],
    [
      "thinking that leaves no parts",
      () => ({ body: { candidates: [{ finishReason: "MAX_TOKENS", content: {} }] } }),
      CUT_OFF,
      RESIZED,
    ],
    ...["SAFETY", "RECITATION", "PROHIBITED_CONTENT"].map((cause) => [cause, stops(cause), new RegExp(cause)]),
    ["a blocked prompt", () => ({ body: { promptFeedback: { blockReason: "BLOCKLIST" } } }), /BLOCKLIST/],
    ["a daily quota", error(429, { details: [perDay, retryInfo("0.01s")] }), QUOTA],
    ["a retryDelay of hours", error(429, { details: [retryInfo("14400s")] }), /judge\.max_retry_delay_ms/],
    ["a bad key", error(400, { message: "API key not valid.", details: [{ reason: "API_KEY_INVALID" }] }), BAD_KEY],
    ["a retired model", error(404, { status: "NOT_FOUND" }), RETIRED],
  ],
  openai: [
    ...COMMON,
    ...retried([408, 409, 429, 500, 503]),
    ["length", stops("length"), CUT_OFF, RESIZED],
    ["content_filter", stops("content_filter"), /content_filter/],
    ["a refusal", choice({ content: null, refusal: "I cannot help." }), /refusal/],
    ["null content", choice({ content: null }), /not the JSON asked for/],
    ["a spent quota", error(429, { code: "insufficient_quota" }), QUOTA],
    ["a bad key", error(401, { message: `Incorrect API key provided: ${KEY.slice(0, 12)}***` }), BAD_KEY],
    ["a retired model", error(404, { code: "model_not_found" }), RETIRED],
    ["slow_down with no delay", error(429, { type: "rate_limit_error", code: "slow_down" }), /rate limit/, RETRIED],
    ["OpenRouter's moderation", error(403, { code: 403, message: "Input flagged by moderation" }), /blocked the text/],
    ["OpenRouter's upstream fault under 200", error(200, upstream), /unavailable.*502: Provider/, RETRIED],
    [
      "OpenRouter's fault in a choice",
      () => ({ body: { choices: [{ finish_reason: "error", error: upstream }] } }),
      /unavailable.*502/,
      RETRIED,
    ],
    ["Groq's tokens a minute", error(413, { message: "Request too large for model" }), TOO_LARGE, RESIZED],
    ["Groq's tokens a day", error(429, { message: "Rate limit reached on tokens per day (TPD)" }), QUOTA],
    ["Workers AI's context", workersAi(413, 5021, "exceeded this model context window"), /context window/, RESIZED],
    ["Workers AI's allocation", workersAi(429, 3036, "You have used up your daily free allocation"), QUOTA],
    ["Workers AI's unknown model", workersAi(400, 5007, "No such model @cf/x"), RETIRED],
    ["a message at the top level", () => ({ status: 400, body: { message: "Bad input" } }), /HTTP 400: Bad input/],
  ],
  anthropic: [
    ...COMMON,
    ...retried([429, 500, 529]),
    ["max_tokens", stops("max_tokens"), CUT_OFF, RESIZED],
    ...["refusal", "schema_enforcement_failed"].map((cause) => [cause, stops(cause), new RegExp(cause)]),
    ["a spend cap", error(429, { type: "rate_limit_error" }), QUOTA],
    ["a bad key", error(401, { type: "authentication_error" }), BAD_KEY],
    ["a retired model", error(404, { type: "not_found_error" }), RETIRED],
  ],
};
