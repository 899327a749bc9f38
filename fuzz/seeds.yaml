# Starting inputs for each target. An input is a list of fields, which the target's first line names.
values:
  - [en-US, "$3,450.00 or (1.5bn), about two thirds of 12½%, from 3–4 kg to 6 ft 2 in, −4 °F, 1e-7, $2k/month"]
  - [en-GB, "Friday 3rd March 2024 at 7:30 pm GMT+1, 2024-02-29T23:59:59Z, Q3 FY25, the 1960s, 44 BC, 3/4/25"]
  - ["", "between twenty-one and one hundred and five, Henry VIII, +44 20 7946 0958, v1.2.3, AB-1234, 1h 30min"]
  - [de, "1.234,56 € am 3. März um halb acht, einundzwanzigtausend, 2,5 Mio. km²"]
  - [fr, "quatre-vingt-dix-sept euros le 1er août à 19 h 30, 1 200,5 m, XIXe siècle"]
  - [ja, "令和6年3月5日午後3時半、一億二千万円、３割"]
  - [zh, "二〇二四年三月五日，百分之五十，三分之二，两万五千元"]
  - [ar, "١٢٬٥٠٠٫٧٥ ريال في ٣ مارس، ثلاثة وعشرون"]
  - [hi, "₹12,34,567 और ढाई लाख, ५ करोड़"]
  - [ru, "двести пятьдесят тысяч рублей 5 мая 2020 г."]
sentences:
  - ["Dr. Éva O'Neil wasn't born in 1962. \"Was she?\" If so, Acme Inc. (\"AI\") pays ~~$5~~ $6 per hour.", Eva O'Neil, '{"born":1962,"employer":"Acme"}']
  - ["# Order\n\n| Item | Qty | Price |\n|---|--:|---|\n| Bolt | 2 | €4.00 |\n| Nut | 3 | €1.00 |\nTotal: €11", Bolt, '{"lines":[{"item":"Bolt","qty":2,"price":4}],"total":11}']
  - ["Name: Jo Park   Date: 3/4/25\nSmoker: [x] Yes [ ] No\n☐ Tea ☑ Coffee\nBill to:\n1 High St\nLeeds LS1 4AB\n\nRegards,\nAl", Jo Park, '{"smoker":true,"date":"2025-03-04","address":{"city":"Leeds"},"phone":null}']
  - ["<h1>A &amp; B</h1><table><tr><th colspan=2>Size</th></tr><tr><td><del>4</del> 5</td><td>&#x41;</td></tr></table>", A & B, '{"size":5}']
  - ['{"shop":{"name":"Caf\u00e9 \ud83d\ude00","open":false,"hours":["9:0-17:0"],"stars":4.5}}', Café, '{"open":false,"stars":4.5}']
  - ["name;age;note\r\n\"Li, Wei\";41;\"a \"\"b\"\"\"\r\nSam;7;x\r\n", Wei Li, '[{"name":"Sam","age":7}]']
  - ["Test      Result   Range\nSodium    140      135-145\n2 x Tea @ 1.50 ... 3.00\ninter-\nnational 東京は首都。שלום", Sodium, '{"items":[{"name":"Tea","quantity":2}],"result":"140"}']
citations:
  - ["Sure! Returns take 30 days [1]. Postage is free, and it costs $5 [2, 3][^1].", Returns take 30 days., Postage is free over $50., "2", "How long?"]
  - ["## Plan\n1. **Tea** is hot (Source: a.md).\n- It's green 【1†x】 [1-3]\n```js\nx[1]\n```\n\nSources:\n[1] [a](https://a.example)", Tea is hot., It is green., a.md, ""]
  - ["| Day | Hours |\n|---|---|\n| Mon | 9-5 |\nYes. I have booked it (passage 2).¹ According to Document 1, it has no WiFi.", '{"WiFi":"no","hours":{"Monday":"9:0-17:0"}}', "She said \"no\".", doc-2, "Is it open?"]
subtitles:
  - ["1\n00:00:01,000 --> 00:00:03,000\n<i>Es kostet 5 €,</i>\n\n2\n00:00:02,500 --> 00:00:06,000\n{\\an8}- Nicht, Anna. [Musik]\n", "1\n00:00:01,000 --> 00:00:06,000\nIt costs €5, not so, Anna.\n", de, en]
  - ["WEBVTT\n\nNOTE x\n\nid\n00:01.000 --> 00:02.000 line:0\n<v Al>It's &lt;3 <00:01.500>now ♪\n\n00:02.000 --> 1:00:04.000\nThanks for watching!\n", "AL: It's three now. Go home.", en, en]
  - ["1\r\n00:00:01,000 --> 00:00:03,000\r\n三人です。\r\n", "There are three.", ja, ""]
translation:
  - ["Hi {name}, don't pay %1$s <b>$5</b> at https://a.example", "Hallo {name}, zahl %1$s <b>5 $</b> nicht", en, de, pay, zahlen]
  - ["{n, plural, offset:1 =0 {no '{'file} one {# file} other {{{x}} files}}", "{n, plural, one {# plik} few {# pliki} other {[a](b)}}", en, pl, file, plik]
  - ["Anna Weber flew to Moscow on 3 March.", "Анна Вебер улетела в Москву 3 марта. 東京", en, ru, flew, лететь]
facts:
  - ["Bears +3 at home on Sunday night, over 44.5. Green Bay (7-3, -160) won 24-20 at 8:20 pm ET.", '{"league":"NFL","home_team":"Chicago Bears","away_team":"Green Bay Packers","spread":3,"total":44.5,"away_ml":-160,"home_score":20,"away_score":24,"start_time":"2024-11-18T01:20:00Z"}']
  - ["Revenue rose 12% to $4.2m from $3.75m, the highest of the two. It is in stock.", '{"revenue":4200000,"previous":{"revenue":3750000},"in_stock":true,"sites":[{"name":"A","staff":3}]}']
judge_replies:
  - ["Here:\n```json\n{\"verdicts\":[{\"id\":1,\"verdict\":\"supported\",\"quote\":\"It rains.\",\"reason\":\"r\"},{\"id\":\"2\",\"verdict\":\"Unsupported\"}]}\n```"]
  - ['<think>[</think>[{"id":1,"verdict":"contradicted"}]']
  - ['{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"[]"}]}}],"usageMetadata":{"promptTokenCount":4294967295,"thoughtsTokenCount":1}}']
  - ['{"stop_reason":"end_turn","content":[{"type":"text","text":"{}"}],"usage":{"input_tokens":3,"output_tokens":4}}']
  - ['{"error":{"message":"bad key-0123456789","details":[{"retryDelay":"2s"}]}}', "429", "1.5"]
model_pack:
  - ["Xc abc é"]
