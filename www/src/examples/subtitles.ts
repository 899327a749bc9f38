const ENGLISH = `1
00:00:01,000 --> 00:00:04,000
Bake the loaf for 20 minutes.

2
00:00:04,500 --> 00:00:06,500
Then let it cool on a rack.`;

const GERMAN = `1
00:00:01,000 --> 00:00:04,000
Das Brot 40 Minuten backen.

2
00:00:04,500 --> 00:00:05,200
Dann auf einem Gitter abkühlen lassen.

3
00:00:12,000 --> 00:00:15,000
Vielen Dank fürs Zuschauen!`;

const CAPTIONS = `WEBVTT

00:01.000 --> 00:04.000
Welcome to the training, where today we are setting up your payroll.

00:03.500 --> 00:06.000
First, open the staff list.

00:09.000 --> 00:07.000
Now choose a pay date.`;

export const SUBTITLES_EXAMPLES = {
  "A recipe video, into German": { lang: "de", subtitles: GERMAN, source_subtitles: ENGLISH },
  "A webinar's automatic captions": { lang: "en", subtitles: CAPTIONS },
};
