- name: support-call
  source: |
    Agent: Thanks for calling Brightline, this is Joel.
    Customer: Hi, I'm Maeve Tiernan. I was charged $89 instead of $59.
    Agent: I can refund the $30. It will take five working days. Would you like to cancel the plan?
    Customer: No, I'll keep it. My number is 555-0142, sorry, 555-0124.
  claims:
    right: [Maeve Tiernan was charged $89., The agent offered a refund of $30., The customer is keeping the plan.]
    wrong: [The customer cancelled the plan., The refund is $59., Joel was overcharged.]
  entities:
    right: [{name: Joel, properties: {employer: Brightline}}, {name: Maeve Tiernan, properties: {phone: 555-0124}}]
    wrong: [{name: Maeve Tiernan, properties: {employer: Brightline, phone: 555-0142}}]
  extraction:
    right: {agent: Joel, customer: Maeve Tiernan, refund: 30, cancelled: false, phone: 555-0124}
    wrong: {/refund: 89, /cancelled: true, /phone: 555-0142}
- name: committee-meeting
  source: |
    [00:01:10] Hana: I'll book the hall by Friday.
    [00:01:24] Piet: I can't do the posters. Could Lucy?
    [00:01:31] Lucy: Yes, I'll do them. Shall we charge £8?
    [00:01:45] Hana: Too much. Tickets will be £5.
  claims:
    right: [Hana will book the hall., Lucy will make the posters., Tickets will cost £5.]
    wrong: [Piet will do the posters., Tickets will cost £8.]
  answer:
    question: What was agreed?
    right: "1. Hana will book the hall by Friday.\n2. Lucy will do the posters.\n3. Tickets will be £5."
    wrong: "1. Piet will book the hall by Friday.\n2. Tickets will be £8."
- name: order-tool
  answer:
    messages:
      - {role: user, content: "Where is my order A-7731?"}
      - {role: tool, name: get_order, content: '{"id":"A-7731","status":"shipped","carrier":"Parcelo","eta":"2026-05-14","total":64.9,"currency":"EUR","signature_required":false}'}
    right: Good news! Your order A-7731 has shipped with Parcelo. It should arrive on 14 May. You won't need to sign for it. The total was €64.90.
    wrong: Your order A-7731 has been delivered. It arrived on 12 May. A signature is required. The total was $64.90.
- name: weather-tool
  answer:
    messages:
      - {role: user, content: "Do I need an umbrella in Cork?"}
      - {role: tool, name: forecast, content: '{"city":"Cork","days":[{"day":"Saturday","high_c":17,"rain_chance_pct":80},{"day":"Sunday","high_c":21,"rain_chance_pct":10}]}'}
    right: There's an 80% chance of rain in Cork on Saturday. Sunday will be warmer, with a high of 21°C. I'd take an umbrella.
    wrong: There's an 80% chance of rain on Sunday. Saturday will reach 17°F.
- name: failed-tool
  answer:
    messages:
      - {role: user, content: "Book a table for six at 8 pm. I heard that dessert is free."}
      - {role: tool, name: book_table, content: '{"ok":false,"error":"no table at 20:00","next_available":"21:15"}'}
    right: Sorry, there is no table at 8 pm. The next one is at 9:15 pm. Would you like me to book it?
    wrong: I've booked your table for six at 8 pm. Dessert is free.
- name: system-policy
  answer:
    messages:
      - {role: system, content: "You help members of Eastgate Gym. Membership is £32 a month. The pool closes at 9 pm. Guests are allowed only at weekends."}
      - {role: assistant, content: The sauna is free for members.}
      - {role: user, content: "Can I bring a friend on Wednesday?"}
    right: Unfortunately not, as guests are only allowed at weekends. The pool closes at 21:00.
    wrong: Guests are allowed on any day. The sauna is free for members.
- name: cited-handbook
  answer:
    question: How much leave do I get?
    passages:
      - {id: "1", text: "Full-time staff get 25 days of annual leave. Up to five days may be carried over."}
      - {id: "2", text: "Sick leave of more than seven days needs a doctor's note."}
      - {id: "3", text: "Contractors are not entitled to paid leave."}
    right: Full-time staff get 25 days a year [1]. You can carry over up to 5 days [1]. Contractors get no paid leave [3].
    wrong: Full-time staff get seven days of annual leave [2]. At least five days may be carried over [1]. Contractors are entitled to paid leave [4].
- name: cited-manual
  answer:
    question: How do I reset the router, and is it waterproof?
    passages:
      - {id: reset, text: "To reset the R200, hold the rear button for 10 seconds, until the light blinks amber. A reset erases your settings."}
      - {id: range, text: "The R200 covers 90 square metres. The R400 covers 200 square metres."}
    right: Hold the rear button for ten seconds [reset]. This erases your settings [reset]. The documents don't say whether it is waterproof.
    wrong: Hold the rear button until the light blinks green [reset]. Your settings are kept [reset]. The R200 covers 200 square metres [range].
