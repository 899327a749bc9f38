// A loopback stand-in for a judge's provider, speaking each one's wire format.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const KEY = "sk-test-4f9a1c77e2b8d605";

/** Where each provider's request holds the user message, and how its reply wraps a model's text. */
export const WIRE = {
  gemini: {
    message: (body) => body.contents[0].parts[0].text,
    reply: (text, finishReason = "STOP") => ({
      candidates: [{ finishReason, content: { parts: [{ text: "Let me see.", thought: true }, { text }] } }],
      usageMetadata: { promptTokenCount: 300, candidatesTokenCount: 30, thoughtsTokenCount: 10 },
    }),
  },
  openai: {
    message: (body) => body.messages[1].content,
    reply: (content, finish_reason = "stop") => ({
      choices: [{ finish_reason, message: { role: "assistant", content, refusal: null } }],
      usage: { prompt_tokens: 300, completion_tokens: 40 },
    }),
  },
  anthropic: {
    message: (body) => body.messages[0].content,
    reply: (text, stop_reason = "end_turn") => ({
      stop_reason,
      content: [
        { type: "thinking", thinking: "Let me see." },
        { type: "text", text },
      ],
      usage: { input_tokens: 300, output_tokens: 40 },
    }),
  },
};

/** Verdicts that support every claim of a user message, each quoting its first excerpt. */
export function supportAll(message) {
  const { claims, excerpts } = JSON.parse(message);
  return claims.map((claim) => ({
    id: claim.id,
    quote: excerpts.find(({ id }) => id === claim.excerpts[0])?.text ?? "",
    reason: "The excerpt says so.",
    verdict: "supported",
  }));
}

/**
 * Starts the stand-in. `respond` gets each request, with `verdicts` and `text` that would support every claim, and
 * `reply` to wrap a text. It returns `{status?, headers?, body}`, or nothing to leave the response open.
 */
export async function startProvider(provider, respond = ({ text, reply }) => ({ body: reply(text) })) {
  const stand = { requests: [], open: 0, mostOpen: 0, respond };
  const server = createServer(async (incoming, response) => {
    stand.mostOpen = Math.max(stand.mostOpen, ++stand.open);
    const closed = once(response, "close").then(() => stand.open--);
    const body = JSON.parse(await text(incoming));
    const message = WIRE[provider].message(body);
    const verdicts = supportAll(message);
    const request = { url: incoming.url, headers: incoming.headers, body, message, closed, at: Date.now() };
    const attempt = stand.requests.push(request);
    const tools = { attempt, verdicts, text: JSON.stringify({ verdicts }), reply: WIRE[provider].reply, response };
    const answer = await stand.respond({ ...request, ...tools });
    if (!answer) return;
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return Object.assign(stand, { judge: { provider, url, api_key: KEY }, close });
}
