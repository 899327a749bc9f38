// What a language model gets wrong when it translates, and what only looks like it in an app's strings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createVerifier } from "../support/veracade.mjs";

const verifier = await createVerifier({ nli: false });

/** Each row is a source, a translation, its language and perhaps a syntax; all must give exactly `codes`. */
function all(name, codes, rows) {
  test(name, async () => {
    for (const [source_text, hypothesis_text, target_lang, syntax] of rows) {
      const request = { source_text, hypothesis_text, source_lang: "en", target_lang, syntax };
      const { failures } = await verifier.verifyTranslation(request);
      const message = `${hypothesis_text}: ${failures.map((failure) => failure.message).join("; ")}`;
      assert.deepEqual([...new Set(failures.map(({ code }) => code))], codes, message);
    }
  });
}

const SAVED = "We could keep your changes because the connection came back in time.";
const SPANISH = "Pudimos guardar tus cambios porque la conexión volvió a tiempo.";
const SIMPLIFIED = "由于网络连接及时恢复，我们保存了您的更改。";
const TRADITIONAL = "由於網路連線及時恢復，我們儲存了您的變更。";

all(
  "another language or script fails",
  ["HARD_WRONG_LANGUAGE"],
  [
    [SAVED, SPANISH, "it"],
    [SAVED, SPANISH, "ru"],
    [SAVED, "Мы смогли сохранить ваши изменения, потому что соединение вовремя восстановилось.", "uk"],
    [SAVED, "Sačuvali smo vaše izmene jer se veza na vreme vratila.", "sr-Cyrl"],
    [SAVED, SIMPLIFIED, "zh-Hant"],
    [SAVED, SIMPLIFIED, "ja"],
    ["Settings", "设置", "zh-TW"],
    ["Close this window?", "Fermer cette fenêtre ?", "ko"],
    [SAVED, TRADITIONAL, "zh-CN"],
    [SAVED, "接続が間に合ったので、変更を保存できました。", "zh"],
    [SAVED, "I am sorry, but I will have to decline helping with that request.", "de"],
  ],
);

all(
  "the right language passes, with what it borrows",
  [],
  [
    [SAVED, SPANISH, "es-MX"],
    [SAVED, SIMPLIFIED, "zh"],
    [SAVED, TRADITIONAL, "zh"],
    [SAVED, SIMPLIFIED, "zh-Hans-HK"],
    [SAVED, "Sačuvali smo vaše izmene jer se veza na vreme vratila.", "sr"],
    ["Simplified Chinese", "简体中文", "zh-TW"],
    ["Wifi", "Wi-Fi", "ru"],
    ["Privacy policy", "個人情報保護方針", "ja"],
  ],
);

all(
  "a model's own words fail",
  ["HARD_CONTENT_HALLUCINATED"],
  [
    [SAVED, `Claro, aquí va:\n\n${SPANISH}`, "es"],
    [SAVED, `Traducción: ${SPANISH}`, "es"],
    [SAVED, `**Spanish:** ${SPANISH}`, "es"],
    [SAVED, `${SPANISH}\n\nTell me if that helps!`, "es"],
    [SAVED, `${SPANISH}\n\n(Translated informally.)`, "es"],
  ],
);

all(
  "a label or a word for translating in the source is no remark",
  [],
  [
    ["Translation: pending", "Traducción: pendiente", "es"],
    ["Transfer: done", "Перевод: выполнен", "ru"],
    ["Next steps:\n\nOpen the file.", "Próximos pasos:\n\nAbre el archivo.", "es"],
  ],
);

all("added quotation marks are noticed", ["SOFT_SEMANTIC_DRIFT"], [[SAVED, `"${SPANISH}"`, "es"]]);

const block = (comment, command) => `\n\n\`\`\`sh\n# ${comment}\n${command}\n\`\`\``;

all(
  "changed code fails",
  ["HARD_CODE_CHANGED"],
  [
    ["Set `retries` to zero.", "Setze `Versuche` auf null.", "de"],
    ["Set `retries` to zero.", "Setze die Versuche auf null.", "de"],
    [`Run it.${block("Start", "tool start")}`, `Führe es aus.${block("Start", "tool starten")}`, "de"],
    [SAVED, `\`${SPANISH}\``, "es"],
    [SAVED, `~~~\n${SPANISH}\n~~~`, "es"],
  ],
);

all(
  "changed and broken links fail",
  ["HARD_LINK_CHANGED"],
  [
    ["See [prices](/prices).", "Siehe [Preise](/preise).", "de"],
    ["See [prices](/prices).", "Siehe [Preise] (/prices).", "de"],
    ["See ![a map](map.png).", "Siehe die Karte.", "de"],
  ],
);

all(
  "comments, headings' anchors and localised pages may change",
  [],
  [
    [`Run it.${block("Start it", "tool start")}`, `Führe es aus.${block("Starte es", "tool start")}`, "de"],
    ["See [prices](#prices).", "Siehe [Preise](#preise).", "de"],
    ["See [prices](/en/prices).", "Siehe [Preise](/de/prices).", "de"],
    ["Use `old' or `new' here.", "Nimm hier »alt« oder »neu«.", "de"],
  ],
);

all(
  "app syntax that is damaged fails",
  ["HARD_PLACEHOLDER_CHANGED"],
  [
    ["%d%% done", "%d % fertig", "de"],
    ["%'d files", "Dateien", "de"],
    ["%d percent done", "%d % fertig", "de", "printf"],
    ["{n} car | {n} cars", "{n} Auto, {n} Autos", "de"],
    ["{n} car | {n} cars", "{n}台｜{n}台", "ja"],
    ["%d %B %Y", "%B %Y", "de"],
    ["Open {file}", "Ouvrir l'{file}", "fr", "icu"],
  ],
);

all(
  "app syntax that only differs passes",
  [],
  [
    ["%d%% done", "%d Prozent fertig", "de"],
    ["%d files", "%Id پرونده", "fa"],
    ["Use 5%off", "Nutze 5 % Rabatt", "de", "no_printf"],
    ["Usage: %s {start}", "Aufruf: %s {Start}", "de", "printf"],
    ["%a %b %e %H:%M:%S", "%-m月%-d日 %T", "ja"],
    ["%d/%m %H:%M", "%m月%d日 %H時%M分", "ja"],
    ["%x", "%d.%m.%Y", "de"],
    ["MMM d, yyyy", "yyyy年M月d日", "ja"],
    ["no cars | one car | {n} cars", "{n}台の車", "ja"],
    ["{n} car | {n} cars", "Autos: {n}", "de"],
    ["{n} file|{n} files", "{n} файл|{n} файла|{n} файлов", "ru"],
    ["Home | Acme", "Start – Acme", "de"],
    ["{n, plural, other {# of {x}}}", "{n, plural, one {# d'{x}} other {# d'{x}}}", "fr", "icu_unescaped"],
  ],
);

all(
  "labels are not names, and are short or long as they like",
  [],
  [
    ["Product Roadmap", "Feuille de route", "fr"],
    ["Timeout was reached", "Przekroczono czas oczekiwania", "pl"],
    ["Print Pre_view", "Antepri_ma di stampa", "it"],
    ["Last Third", "最後の1/3", "ja"],
    ["404 Not Found", "404 Not Found", "ja"],
    ["Unmute", "Stummschaltung aufheben", "de"],
    ["No", "いいえ", "ja"],
    ["No drafts yet", "Aucun brouillon", "fr"],
    ["Cannot write to disk.", "Невозможно записать на диск.", "ru"],
    ["Enter an octal value.", "8進数の値を入力してください。", "ja"],
    ["Ships to South America.", "Versand nach Südamerika.", "de"],
    ["It costs $350,000.", "Это стоит 350 тыс. долларов.", "ru"],
  ],
);

all(
  "a name replaced in a sentence fails",
  ["HARD_ENTITY_MISSING"],
  [["Sign in with Spotify", "Se connecter avec Deezer", "fr"]],
);

all(
  "a place that only qualifies, or a label's name, is only doubted",
  ["SOFT_SEMANTIC_DRIFT"],
  [
    ["They met in Paris, France.", "Sie trafen sich in Paris.", "de"],
    ["Open Spotify", "Ouvrir Deezer", "fr"],
  ],
);
