// Generated requests for every job: sound ones, then roughened with text that is hard to index.

const NAMES = ["Ines Barreto", "Zoë Lindqvist", "Kwame Osei", "Tomáš Havel", "Priya Raman", "Olga Demir"];
const CITIES = ["Porto", "São Paulo", "Accra", "Brno", "Chennai", "Izmir"];

/** Lone surrogates, combining marks, CJK, right-to-left text, invisible characters, and letters that fold longer. */
const AWKWARD = [
  ..."\udc00 \ud800 \udbff 🙂 👩‍👩‍👧 𝟗 \uf8ff e\u0301 \u0323\u0308 東京 三千円。 한국 ภาษา שָׁלוֹם مرحبا ٣٤ \u202e \u200f".split(
    " ",
  ),
  ..."\u200b \u00ad \u00a0 \ufeff \u2028 \r\n \0 İ ß ﬁ ﷺ ½ ５ ’ … \\ud800".split(" "),
];

/** Different people, each with a city and a fee. */
export function people(random) {
  const [names, cities] = [random.shuffle(NAMES), random.shuffle(CITIES)];
  return random.list(2, 4, (index) => ({ name: names[index], city: cities[index], fee: random.between(120, 980) }));
}

export const sentence = ({ name, city, fee }) => `${name} paid a fee of $${fee} in ${city}.`;
const german = ({ name, city, fee }) => `${name} zahlte in ${city} eine Gebühr von ${fee} $.`;

/** Ways to write the same rows down. */
export const LAYOUTS = [
  (rows) => rows.map(sentence).join(" "),
  (rows) => rows.map(({ name, city, fee }) => `Name: ${name}\nCity: ${city}\nFee: ${fee}\n`).join("\n"),
  (rows) =>
    `| Name | City | Fee |\n|---|---|---|\n${rows.map((row) => `| ${Object.values(row).join(" | ")} |\n`).join("")}`,
  (rows) => `name;city;fee\n${rows.map((row) => `"${Object.values(row).join('";"')}"\n`).join("")}`,
  (rows) => JSON.stringify(rows, null, 1),
];

/** An SRT file with one cue for each text. */
export const srt = (texts) =>
  texts.map((text, index) => `${index + 1}\n00:0${index}:00,000 --> 00:0${index}:05,000\n${text}\n`).join("\n");

/** Puts awkward pieces between words, and now and then inside one. */
export function roughen(random, text, pieces = AWKWARD) {
  return text.replace(/./gs, (unit) =>
    random.below(unit === " " ? 6 : 80) ? unit : unit + random.pick(pieces) + unit.replace(/\S/, ""),
  );
}

/** The rows as a model might repeat them: about one fee in three is wrong. */
const recalled = (random, rows) => rows.map((row) => (random.below(3) ? row : { ...row, fee: row.fee + 1 }));

/** For each method, its request about `rows`. `rough` is applied to every text. */
const REQUESTS = {
  verifyEntities: ({ source, said, rough }) => ({
    source,
    entities: said.map(({ name, ...properties }) => ({ name: rough(name), properties })),
  }),
  verifyExtraction: ({ source, said, rough }) => ({
    source,
    data: said.map((row, index) => ({ ...row, name: rough(row.name), city: index ? row.city : null })),
  }),
  verifyClaims: ({ source, said, rough }) => ({ source, claims: said.map(sentence).map(rough) }),
  verifyAnswer: ({ source, rows, said, rough }) => ({
    question: rough("Who paid a fee?"),
    passages: [source, rough(sentence(rows[0]))].map((text, index) => ({ id: `${index + 1}`, text })),
    answer: rough(said.map((row, index) => `${sentence(row)} [${index + 1}]`).join(" ")),
  }),
  verifyFacts: ({ rows, said, rough }) => ({ record: { payers: rows }, text: rough(said.map(sentence).join(" ")) }),
  verifyTranslation: ({ rows, said, rough }) => ({
    source_text: rough(`{user}: ${rows.map(sentence).join(" ")}`),
    hypothesis_text: rough(`{user}: ${said.map(german).join(" ")}`),
    source_lang: "en",
    target_lang: "de",
    glossary: [{ source: "fee", target: "Entgelt", forbidden: ["Gebühr"] }],
  }),
  verifySubtitles: ({ rows, said, rough }) => ({
    subtitles: srt(said.map(german).map(rough)),
    source_subtitles: srt(rows.map(sentence).map(rough)),
    lang: "de",
    source_lang: "en",
  }),
};

export const METHODS = Object.keys(REQUESTS);

/** A well-formed request for `method`, whose texts hold some of `pieces`. */
export function roughRequest(random, method, pieces = AWKWARD) {
  const rows = people(random);
  const rough = (text) => roughen(random, text, pieces);
  return REQUESTS[method]({ rows, rough, source: rough(random.pick(LAYOUTS)(rows)), said: recalled(random, rows) });
}
