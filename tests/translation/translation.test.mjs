import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier({ nli: false });
const request = (source_text, hypothesis_text, target_lang, more) => ({
  task_id: "t",
  source_text,
  hypothesis_text,
  source_lang: "en",
  target_lang,
  ...more,
});
const check = (...args) => verifier.verifyTranslation(request(...args));
const codesOf = (report) => report.failures.map(({ code }) => code);
const codes = async (...args) => codesOf(await check(...args));

const NEGATED = request("The door is not locked.", "Die Tür ist abgeschlossen.", "de");

test("a report has the fixed shape, and the same bytes each time", async () => {
  const report = await verifier.verifyTranslation({ ...NEGATED, task_id: 7 });
  assert.deepEqual(Object.keys(report), ["task_id", "verifier_id", "version", "scores", "failures", "notes"]);
  assert.deepEqual(report.scores, {
    total: 0.9333,
    components: { fidelity: 0.6, glossary: 1, entities: 1, numbers: 1, style: 1, safety: 1 },
  });
  assert.deepEqual(Object.keys(report.failures[0]), ["code", "component", "message"]);
  assert.deepEqual([report.task_id, report.notes.passed, report.notes.reproducible], [7, true, true]);
  assert.equal(JSON.stringify(await verifier.verifyTranslation({ ...NEGATED, task_id: 7 })), JSON.stringify(report));
});

test("a hard failure makes the total 0, and its place slices back to its text", async () => {
  const hypothesis = "🙂 Grüß dich, {Name}";
  const { scores, notes } = await check("🙂 Hello, {name}", hypothesis, "de");
  const { start, end } = notes.details.find((detail) => detail.target).target;
  assert.deepEqual([scores.total, notes.passed, hypothesis.slice(start, end)], [0, false, "{Name}"]);
});

test("weights change the total, and travel with the report", async () => {
  const weighted = await createVerifier({ nli: false, translation_weights: { fidelity: 5 } });
  const report = await weighted.verifyTranslation(NEGATED);
  assert.equal(report.scores.total, 0.8);
  assert.deepEqual(await verifier.validateReport(report), { valid: true });
  await assert.rejects(createVerifier({ translation_weights: { style: -1 } }), /translation_weights/);
});

test("validateReport names what breaks the format", async () => {
  const report = await verifier.verifyTranslation(NEGATED);
  const { task_id, ...rest } = report;
  const hard = { code: "HARD_NUMBER_MISMATCH", component: "numbers", message: "Differs" };
  assert.deepEqual(await verifier.validateReport(JSON.stringify(report), { task_id }), { valid: true });
  for (const [broken, message] of [
    [rest, /`task_id` is missing/],
    [{ ...rest, task_id }, /in this order/],
    [{ ...report, task_id: "other" }, /not that of the task/],
    [{ ...report, scores: { ...report.scores, total: 1 } }, /mean of the components/],
    [{ ...report, scores: { ...report.scores, total: 2 } }, /from 0 to 1/],
    [{ ...report, failures: [hard], notes: {} }, /0 after a hard failure/],
    [{ ...report, failures: [{ ...hard, code: "oops" }] }, /HARD_ or SOFT_/],
    ['{"task_id": "t",}', /not valid JSON/],
    [undefined, /must be an object/],
  ]) {
    await assert.rejects(verifier.validateReport(broken, { task_id }), { code: "invalid_input", message });
  }
});

test("ranking puts the best first and discards hard failures", async () => {
  const candidates = [
    "Schließe {app} jetzt.",
    { id: "b", text: "Schließe die App jetzt nicht." },
    "Schließe {app} jetzt nicht.",
  ];
  const { ranked, discarded, passed } = await verifier.rankTranslations({
    source_text: "Do not close {app} now.",
    source_lang: "en",
    target_lang: "de",
    candidates,
  });
  assert.deepEqual([passed, ranked.map(({ index }) => index), discarded.map(({ id }) => id)], [true, [2, 0], ["b"]]);
});

for (const [source, hypothesis, language, glossary, expected] of [
  ["Open the user account.", "Öffnen Sie das Benutzerkonto.", "de", { source: "account", target: "Konto" }, []],
  ["Please sign in.", "Bitte melden Sie sich an.", "de", { source: "sign in", target: "anmelden" }, []],
  [
    "Show the purchase orders.",
    "Muestra las órdenes de compra.",
    "es",
    { source: "purchase order", target: "orden de compra" },
    [],
  ],
  ["Save the file.", "ファイルを保存します。", "ja", { source: "save", target: "保存する" }, []],
  ["Check the invoices.", "请检查账单。", "zh", { source: "invoice", target: "发票" }, ["HARD_GLOSSARY_MISSING"]],
  ["Switch it off.", "Schalten Sie es aus.", "de", { source: "IT", target: "EDV" }, []],
  [
    "Open the account.",
    "Öffnen Sie das Kunden-Konto.",
    "de",
    { source: "account", target: "Kunden-Konto", forbidden: "Konto" },
    [],
  ],
  [
    "Send an email.",
    "Senden Sie eine E-mail.",
    "de",
    { source: "email", target: "E-Mail", forbidden: "E-mail" },
    ["HARD_GLOSSARY_VIOLATION"],
  ],
  ["Send an email.", "Senden Sie eine E-Mail.", "de", { source: "email", target: "E-Mail", forbidden: "E-mail" }, []],
  ["Restart the computers.", "Перезагрузите все компы.", "ru", { forbidden: ["комп"] }, ["HARD_GLOSSARY_VIOLATION"]],
]) {
  test(`glossary: ${hypothesis} gives [${expected}]`, async () => {
    assert.deepEqual(await codes(source, hypothesis, language, { glossary: [glossary] }), expected);
  });
}

test("a term yields to a longer one around it", async () => {
  const glossary = [
    { source: "card", target: "ficha" },
    { source: "credit card", target: "tarjeta de crédito" },
  ];
  assert.deepEqual(await codes("Add a credit card.", "Añade una tarjeta de crédito.", "es", { glossary }), []);
  assert.deepEqual(await codes("Add a card.", "Añade una tarjeta.", "es", { glossary }), ["HARD_GLOSSARY_MISSING"]);
});

const LONG = "The shop will stay closed for repairs, and the staff will answer your letters as soon as it opens again.";
for (const [source, hypothesis, language, style, expected] of [
  ["He failed to reply.", "Er hat nicht geantwortet.", "de", null, []],
  ["She has only a bicycle.", "Elle n'a qu'un vélo.", "fr", null, []],
  ["The water is safe to drink.", "这水不能喝。", "zh", null, ["SOFT_CONTRADICTION"]],
  [LONG, "Le magasin restera fermé.", "fr", null, ["SOFT_SEMANTIC_DRIFT"]],
  [LONG, LONG, "fr", null, ["SOFT_SEMANTIC_DRIFT"]],
  [LONG, LONG, undefined, "neutral", ["SOFT_SEMANTIC_DRIFT"]],
  [
    "Do not run.\n\nWalk slowly.",
    "Corre ahora.\n\nNo camines despacio.",
    "es",
    null,
    ["SOFT_CONTRADICTION", "SOFT_CONTRADICTION"],
  ],
  ["Status", "Status", "de", null, []],
  ["Status", " ", "de", null, ["HARD_TRANSLATION_MISSING"]],
  ["Can you help me?", "Kannst du mir helfen?", "de", "formal", ["SOFT_STYLE_MISMATCH"]],
  ["Can you help me?", "Können Sie mir helfen?", "de", "formal", []],
  ["Can you help me?", "Pouvez-vous m'aider ?", "fr", "conversational", ["SOFT_STYLE_MISMATCH"]],
  ["I will go tomorrow.", "明日行くよ。", "ja", "formal", ["SOFT_STYLE_MISMATCH"]],
  ["The update is ready.", "Das Update ist fertig!! 🎉", "de", "neutral", ["SOFT_STYLE_MISMATCH"]],
  ["Press the red button.", "Premi forse il tasto rosso.", "it", "instructional", ["SOFT_STYLE_MISMATCH"]],
  ["Read the guide.", "Lies die Anleitung: https://tracker.example/1", "de", null, ["SOFT_UNSAFE_CONTENT"]],
  ["Read www.a.example now.", "Lies jetzt https://a.example/.", "de", null, []],
  ["Open the window now.", "Öffne jetzt das 窗户.", "de", null, ["SOFT_UNSAFE_CONTENT"]],
]) {
  test(`${hypothesis.slice(0, 40).replaceAll("\n", " ")} (${style ?? "any style"}) gives [${expected}]`, async () => {
    assert.deepEqual(await codes(source, hypothesis, language, { style }), expected);
  });
}

test("what cannot be checked is listed", async () => {
  const { notes } = await check("Do not go.", "Älä mene.", "fi", { style: "formal", back_translation: "Stay." });
  for (const topic of ["negation", "style", "back_translation", "meaning"]) {
    assert.ok(
      notes.limited.some((note) => note.startsWith(topic)),
      topic,
    );
  }
});

test("bad fields are refused by name", async () => {
  for (const [more, message] of [
    [{ target_lang: "German please" }, /^target_lang/],
    [{ style: "pirate" }, /^style/],
    [{ glossary: [{ source: "a", translation: "b" }] }, /^glossary\[0\]/],
    [{ source_text: "x".repeat(8_000_001) }, /^source_text.*limit/],
  ]) {
    await assert.rejects(verifier.verifyTranslation({ ...NEGATED, ...more }), { message });
  }
});

test("the model compares a back-translation in both directions", async () => {
  const withModel = await createVerifier();
  const roundTrip = (back_translation) =>
    withModel.verifyTranslation(
      request("The shop is open and the bread is fresh.", "Der Laden ist offen und das Brot ist frisch.", "de", {
        back_translation,
      }),
    );
  assert.deepEqual(codesOf(await roundTrip("The store is open and the bread is fresh.")), []);
  assert.deepEqual(codesOf(await roundTrip("The shop is closed and the bread is stale.")), ["SOFT_CONTRADICTION"]);
  const shorter = await roundTrip("The shop is open.");
  assert.match(shorter.failures[0].message, /says less/);
  assert.deepEqual([shorter.notes.usage.nli_calls, shorter.notes.details[0].tier], [2, 2]);
});

test("the judge hears doubtful pairs only, and its support needs a real quotation", async () => {
  const judged = async (rule, pair = NEGATED) =>
    (await createVerifier({ nli: false, judge: ({ claims }) => claims.map(rule) })).verifyTranslation(pair);
  const support = ({ evidence }) => ({ verdict: "supported", quote: evidence[0] });
  const cleared = await judged(support);
  assert.deepEqual([codesOf(cleared), cleared.notes.judged, cleared.notes.reproducible], [[], true, false]);
  assert.equal((await judged(() => ({ verdict: "supported", quote: "made up" }))).notes.details[0].tier, 1);
  assert.equal((await judged(() => ({ verdict: "contradicted", reason: "Opposite." }))).notes.details[0].tier, 3);
  assert.equal((await judged(support, request("Good morning.", "Guten Morgen.", "de"))).notes.usage.judge_calls, 0);
});

test("any mix of syntax is reported, never trapped on", async () => {
  const pieces = [
    "{",
    "}",
    "{n, plural,",
    "one {",
    "other",
    "'",
    "%",
    "1$",
    "s",
    "<",
    "</",
    "b",
    ">",
    '="',
    "é",
    "東",
    "&",
    ";",
    "#",
    "$",
    " ",
    "\n\n",
    "a.com",
    "://",
    "\ud83d",
    "ال",
  ];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  const text = () => Array.from({ length: 14 }, pick).join("");
  for (let round = 0; round < 1500; round++) {
    const texts = { source: text(), target: text() };
    const report = await check(texts.source, texts.target, ["de", "ar", "ja"][round % 3], {
      glossary: [{ source: "s", target: `b${text()}`, forbidden: "é" }],
      style: "formal",
    });
    for (const side of ["source", "target"]) {
      for (const place of report.notes.details.flatMap((detail) => detail[side] ?? []))
        assert.equal(texts[side].slice(place.start, place.end), place.text);
    }
  }
});
