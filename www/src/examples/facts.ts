import { formatJson } from "../json.js";

export const FACTS_EXAMPLES = {
  "A listing from a record": {
    record: formatJson({
      name: "Fjell 2 tent",
      price: 300,
      delivery_fee: 12,
      currency: "EUR",
      weight_kg: 1.8,
      warranty_years: 2,
      in_stock: true,
    }),
    text:
      "The Fjell 2 tent weighs just 1.2 kg and comes with a two-year warranty. It is in stock and costs €300. " +
      "With delivery, the total is €312.",
  },
  "A booking confirmation": {
    record: formatJson({
      guest: "Priya Raman",
      hotel: "Hotel Miramar",
      check_in: "2026-06-12",
      nights: 3,
      price_per_night: 120,
      currency: "EUR",
      breakfast_included: false,
    }),
    text: "Dear Priya Raman, your check-in at Hotel Miramar is on 21 June 2026. You are staying 3 nights, at €120 per night. Breakfast is included.",
  },
  "A betting post": {
    record: formatJson({
      league: "NBA",
      homeTeam: "Boston Celtics",
      awayTeam: "Los Angeles Lakers",
      spread: -7.5,
      total: 224.5,
      time: "2025-01-02T19:30:00-05:00",
    }),
    text: "The Celtics are laying 4.5 at home against the Lakers on Friday night. The total is 224.5.",
  },
};
