- name: bakery-profile
  source: >-
    Ottoline Brack opened Crumb & Kettle in Ludlow in 2016, after nine years as a pastry chef in Lyon. The bakery
    employs 14 people and is closed on Mondays. Her brother Tobias, who lives in Hereford, keeps the books. A second
    shop was planned for 2023 but never opened.
  claims:
    right: [Crumb & Kettle has 14 employees., Ottoline Brack worked in Lyon for nine years., The bakery does not open on Mondays.]
    wrong: [A second shop opened in 2023., Tobias lives in Ludlow., The bakery employs 40 people.]
  entities:
    right:
      - {name: Crumb & Kettle, type: Company, properties: {founded: 2016, location: Ludlow, employees: 14}}
      - {name: Tobias, type: Person, properties: {residence: Hereford}}
    wrong:
      - {name: Crumb & Kettle, type: Company, properties: {founded: 2023, location: Lyon, founder: Tobias}}
      - {name: Ottoline Brook, type: Person}
  answer:
    question: Who runs the bakery, and when is it shut?
    right: Ottoline Brack opened it in 2016. It's closed on Mondays. Let me know if you need anything else!
    wrong: Tobias opened it in 2016. It is open every day.
- name: company-results
  source: >-
    Halvard Marine reported revenue of $4.2 billion for 2025, up 12% from $3.75 billion. Net profit fell to $310 million.
    Its rival Keelson Group had revenue of $2.9 billion. Chief executive Ines Varga denied that Halvard would close its
    Bergen yard, and said that it may hire 200 welders.
  claims:
    right: ["Halvard Marine's revenue was $4,200 million in 2025.", Revenue rose by 12%., Ines Varga leads Halvard Marine.]
    wrong: [Halvard Marine's revenue was $4.2 million., Net profit rose to $310 million., Halvard will close its Bergen yard., Halvard has hired 200 welders.]
  entities:
    right:
      - {name: Halvard Marine, properties: {revenue: 4200000000, ceo: Ines Varga, net_profit: $310 million}}
      - {name: Keelson Group, properties: {revenue: $2.9 billion}}
    wrong:
      - {name: Keelson Group, properties: {revenue: $4.2 billion, ceo: Ines Varga}}
      - {name: Halvard Marine, properties: {net_profit: €310 million}}
  extraction:
    right: {company: Halvard Marine, year: 2025, revenue_billions: 4.2, growth_pct: 12, net_profit_millions: 310}
    wrong: {/revenue_billions: 2.9, /growth_pct: 21, /company: Keelson Group}
- name: clinic-note
  source: >-
    Patient: Wanjiru Okafor, 58, blood group AB-. She reports a dry cough for three weeks and denies chest pain. No known
    allergy to penicillin. Her mother had diabetes. Blood pressure 138/86. Started on amlodipine 5 mg once daily; review
    in six weeks with Dr Lindqvist.
  claims:
    right: [The patient has had a cough for 3 weeks., She has no chest pain., She takes 5 mg of amlodipine a day.]
    wrong: [The patient has diabetes., She is allergic to penicillin., She takes amlodipine 5 mg twice daily., Her blood group is AB+.]
  entities:
    right:
      - {name: Wanjiru Okafor, type: Person, properties: {age: 58, blood_group: AB-, symptom: dry cough}}
      - {name: amlodipine, type: Drug, properties: {dose: 5 mg}}
    wrong:
      - {name: Wanjiru Okafor, type: Person, properties: {blood_group: AB+, symptom: chest pain, allergy: penicillin}}
      - {name: amlodipine, type: Drug, properties: {dose: 5 g}}
  extraction:
    right: {patient: Wanjiru Okafor, age: 58, chest_pain: false, blood_pressure: 138/86, medication: {name: amlodipine, dose_mg: 5}}
    wrong: {/chest_pain: true, /patient: Dr Lindqvist, /medication/dose_mg: 50}
- name: lease
  source: |
    This lease is made on 3 February 2026 between Pellam Estates Ltd (the "Landlord") and Yusuf Demir (the "Tenant").
    1. The term is twelve (12) months from 1 March 2026.
    2. The rent is £1,150 per month. The deposit is £1,325.
    3. The Tenant shall not keep pets or sublet the flat.
    4. Either party may end the lease on sixty (60) days' written notice.
  claims:
    right: [The lease runs for a year., "The monthly rent is £1,150.", Subletting is not allowed.]
    wrong: ["The rent is £1,150 per week.", The Tenant may keep pets., "The deposit is £1,150."]
  entities:
    right:
      - {name: Yusuf Demir, properties: {role: Tenant}}
      - {name: Pellam Estates Ltd, properties: {role: Landlord}}
    wrong:
      - {name: Yusuf Demir, properties: {role: Landlord}}
      - {name: Pellam Holdings Ltd}
  extraction:
    right: {landlord: Pellam Estates Ltd, tenant: Yusuf Demir, start_date: "2026-03-01", term_months: 12, rent: 1150, deposit: 1325, pets_allowed: false, notice_days: 60}
    wrong: {/start_date: "2026-02-03", /rent: 1325, /pets_allowed: true, /tenant: Pellam Estates Ltd}
  answer:
    question: Can I have a cat, and how do I leave?
    right: No, you can't keep pets in the flat. You can end the lease with 60 days' written notice.
    wrong: Yes, pets are allowed. You can end the lease with 60 weeks' written notice.
- name: museum-history
  source: >-
    The Saltmarsh Museum was designed by Edda Lorne (1871-1944) and opened on 9 May 1908. Lorne was born in Whitby and
    died in Trieste. Its tower is 31 metres tall. A fire destroyed the east wing in 1952; the library survived.
  claims:
    right: [The museum opened in May 1908., Edda Lorne died in 1944., The tower is over 30 metres tall.]
    wrong: [Lorne was born in Trieste., The fire destroyed the library., The tower is 31 feet tall., The museum has a rooftop café.]
  entities:
    right:
      - {name: Edda Lorne, properties: {birthPlace: Whitby, birthYear: 1871, deathPlace: Trieste}}
      - {name: Saltmarsh Museum, properties: {opened: "1908-05-09", architect: Edda Lorne}}
    wrong:
      - {name: Edda Lorne, properties: {birthPlace: Trieste, birthYear: 1944}}
      - {name: Saltmarsh Museum, properties: {opened: "1908-09-05"}}
- name: meeting-email
  source: |
    From: Priya Raman <priya@oakfield.example>
    To: Callum Reid <callum@oakfield.example>
    Date: 6 October 2026
    Subject: Budget review moved

    The budget review has moved from Tuesday 13 October to Thursday 15 October at 2:30 pm, in the Birch Room.
    Please bring the forecast. Noor cannot attend.
  claims:
    right: [The review is on 15 October at 14:30., Noor will miss the review.]
    wrong: [The review is on Tuesday 13 October., Noor will attend., The review starts at 2:30 am.]
  extraction:
    right: {sender: Priya Raman, sender_email: priya@oakfield.example, meeting: {date: "2026-10-15", time: "14:30", room: Birch Room}}
    wrong: {/sender_email: callum@oakfield.example, /meeting/date: "2026-10-13", /meeting/time: "02:30"}
- name: recipe
  source: >-
    Heat the oven to 180°C. Rub 125 g of butter into 250 g of flour, then stir in two eggs. Bake for 25 to 30 minutes.
    The loaf serves eight and contains no nuts. It keeps for three days, but do not freeze it.
  claims:
    right: [The recipe uses 2 eggs., The loaf is nut-free., It needs 0.25 kg of flour.]
    wrong: [Heat the oven to 180°F., It needs 250 g of butter., The loaf can be frozen.]
  answer:
    question: How long do I bake it?
    right: "Here's what to do:\n\n- **Oven:** 180°C\n- **Time:** 25–30 minutes\n\nIt serves 8."
    wrong: "Here's what to do:\n\n- **Oven:** 220°C\n- **Time:** 25–30 hours\n\nIt serves 12."
- name: german-notice
  source: Die Stadtwerke Lindau erhöhen den Grundpreis am 1. April 2026 auf 1.249,50 € im Jahr. Geschäftsführerin ist Heike Sommer.
  entities:
    right: [{name: Stadtwerke Lindau, properties: {Grundpreis: 1249.5, Geschäftsführerin: Heike Sommer}}]
    wrong: [{name: Stadtwerke Lindau, properties: {Grundpreis: 1294.5, Geschäftsführerin: Heike Winter}}]
  extraction:
    right: {company: Stadtwerke Lindau, date: "2026-04-01", price: 1249.5, currency: EUR}
    wrong: {/date: "2026-01-04", /price: 1.2495, /currency: USD}
