// A small request with a real fault for each job's route, and the method that must give the same result.
const source = "Marta Ruiz was born in Valencia. She founded Lumen Labs in 2011.\n\nInvoice total: $3,450.00";
const cue = (index, from, to, text) => `${index}\n00:00:0${from},000 --> 00:00:0${to},000\n${text}\n`;

export const JOBS = {
  "/v1/entities": [
    "verifyEntities",
    { source, entities: [{ name: "Marta Ruiz", properties: { birthPlace: "Valencia", foundingYear: 2012 } }] },
  ],
  "/v1/extraction": ["verifyExtraction", { source, data: { invoice_total: 3540, founder: "Marta Ruiz" } }],
  "/v1/claims": [
    "verifyClaims",
    { source, claims: ["Valencia is Marta Ruiz's birthplace.", "Lumen Labs dates from 1999."] },
  ],
  "/v1/answer": [
    "verifyAnswer",
    {
      passages: [{ id: "1", text: source }],
      answer: "Marta Ruiz was born in Valencia [1]. She founded Lumen Labs in 2015 [1].",
    },
  ],
  "/v1/facts": [
    "verifyFacts",
    {
      record: { home_team: "Boston Celtics", away_team: "Miami Heat", home_score: 110, away_score: 98 },
      claimed: { home_score: 101 },
    },
  ],
  "/v1/translation": [
    "verifyTranslation",
    {
      task_id: "t",
      source_text: "The fee is 25 euros.",
      hypothesis_text: "Die Gebühr beträgt 52 Euro.",
      source_lang: "en",
      target_lang: "de",
    },
  ],
  "/v1/subtitles": [
    "verifySubtitles",
    { task_id: "s", lang: "en", subtitles: `${cue(1, 1, 3, "Hello.")}\n${cue(2, 6, 4, "Goodbye.")}` },
  ],
};

export const PAIR = { premise: "A dog runs.", hypothesis: "An animal moves." };
export const TOKEN = "token-7d1e55b0c3a9";

/** A POST of JSON with the token. */
export function post(body, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return { method: "POST", headers: { authorization: `Bearer ${TOKEN}`, ...headers }, body: text };
}

/** The status and error code of a reply. */
export async function refusal(reply) {
  const response = await reply;
  return `${response.status} ${(await response.json()).error?.code}`;
}
