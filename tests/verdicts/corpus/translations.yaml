- name: payment-de
  translation:
    source_text: Please pay €1,250.50 by 3 March 2026.
    source_lang: en
    target_lang: de
    right: ["Bitte zahlen Sie 1.250,50 € bis zum 3. März 2026."]
    wrong: ["Bitte zahlen Sie 1.520,50 € bis zum 3. März 2026.", "Bitte zahlen Sie 1.250,50 $ bis zum 3. Mai 2026."]
- name: inbox-fr
  translation:
    source_text: "Hello {name}, you have <b>%d</b> new messages."
    source_lang: en
    target_lang: fr
    right: ["Bonjour {name}, vous avez <b>%d</b> nouveaux messages."]
    wrong: ["Bonjour {nom}, vous avez <b>%d nouveaux messages.", "Hello {name}, you have <b>%d</b> new messages."]
- name: dosage-es
  translation:
    source_text: Do not take more than two tablets a day.
    source_lang: en
    target_lang: es
    right: [No tome más de dos comprimidos al día.]
    wrong: [Tome más de dos comprimidos al día., No tome más de tres comprimidos al día.]
- name: basket-nl
  translation:
    source_text: Your basket is empty.
    source_lang: en
    target_lang: nl
    style: formal
    glossary: [{source: basket, target: winkelwagen, forbidden: [mandje]}]
    right: [Uw winkelwagen is leeg.]
    wrong: [Je mandje is leeg.]
- name: train-ja
  translation:
    source_text: The train leaves platform 4 at 18:30.
    source_lang: en
    target_lang: ja
    right: [列車は18時30分に4番線から発車します。]
    wrong: [列車は18時30分に7番線から発車します。]
- name: library-en
  translation:
    source_text: La biblioteca di Verona chiude il lunedì. L'ingresso è gratuito.
    source_lang: it
    target_lang: en
    right: [The Verona library closes on Mondays. Entry is free.]
    wrong: [The Padua library closes on Tuesdays. Entry is free., The Verona library closes on Mondays.]
- name: door-back-translated
  translation:
    source_text: Keep the door closed while the machine is running.
    source_lang: en
    target_lang: pl
    right:
      - {hypothesis_text: "Trzymaj drzwi zamknięte, gdy maszyna pracuje.", back_translation: Keep the door shut when the machine is working.}
    wrong:
      - {hypothesis_text: "Trzymaj drzwi otwarte, gdy maszyna pracuje.", back_translation: Keep the door open when the machine is working.}
- name: market-srt
  subtitles:
    source_subtitles: "1\n00:00:01,000 --> 00:00:04,000\nThe market opens at 7.\n\n2\n00:00:05,000 --> 00:00:08,000\nDon't forget the bags.\n"
    source_lang: en
    lang: fr
    right: ["1\n00:00:01,000 --> 00:00:04,000\nLe marché ouvre à 7 h.\n\n2\n00:00:05,000 --> 00:00:08,000\nN'oublie pas les sacs.\n"]
    wrong:
      - "1\n00:00:01,000 --> 00:00:04,000\nLe marché ouvre à 9 h.\n\n2\n00:00:05,000 --> 00:00:08,000\nOublie les sacs.\n"
      - "1\n00:00:01,000 --> 00:00:04,000\nLe marché ouvre à 7 h.\n"
- name: garden-vtt
  subtitles:
    transcript: Plant the bulbs in October. Water them once a week.
    lang: en
    right: ["WEBVTT\n\n00:01.000 --> 00:04.000\nPlant the bulbs in October.\n\n00:04.500 --> 00:07.500\nWater them once a week.\n"]
    wrong:
      - "WEBVTT\n\n00:01.000 --> 00:04.000\nPlant the bulbs in October.\n\n00:04.500 --> 00:07.500\nWater them once a week.\n\n00:08.000 --> 00:11.000\nThanks for watching, and subscribe!\n"
      - "WEBVTT\n\n00:01.000 --> 00:01.300\nPlant the bulbs in October. Water them once a week.\n"
      - "WEBVTT\n\n00:04.000 --> 00:01.000\nPlant the bulbs in October.\n\n00:04.500 --> 00:07.500\nWater them once a week.\n"
