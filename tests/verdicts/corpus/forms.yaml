- name: insurance-form
  source: |
    MOTOR CLAIM FORM
    Policy holder: Renata Kowal        Policy no.: MC-48213-B
    Date of incident: 17/08/2026       Vehicle: Skoda Fabia
    Anyone injured?   [ ] Yes  [x] No
    Police informed?  [x] Yes  [ ] No
    Estimated repair: £2,340.00        Excess: £250.00
    Witness: N/A
  claims:
    right: [Nobody was injured., The police were informed., The excess is £250.]
    wrong: [Someone was injured., The repair is estimated at £250.]
  entities:
    right: [{name: Renata Kowal, properties: {policy_number: MC-48213-B, vehicle: Skoda Fabia}}]
    wrong: [{name: Renata Kowal, properties: {policy_number: MC-48231-B, vehicle: Skoda Octavia}}]
  extraction:
    right: {holder: Renata Kowal, policy_no: MC-48213-B, incident_date: "2026-08-17", injured: false, police_informed: true, repair: 2340, excess: 250, witness: null}
    wrong: {/injured: true, /police_informed: false, /excess: 2340, /policy_no: MC-48213-D}
- name: markdown-checklist
  source: |
    ## Van inspection, 4 June 2026

    Inspector: **Malik Osei**

    - [x] Brakes tested
    - [ ] Tyres replaced
    - [x] Lights working
    - [ ] Oil changed

    Mileage: ~~48,200~~ 48,920
  claims:
    right: [The brakes were tested., The oil was not changed.]
    wrong: [The tyres were replaced., "The mileage is 48,200."]
  extraction:
    right: {inspector: Malik Osei, brakes_tested: true, tyres_replaced: false, oil_changed: false, mileage: 48920}
    wrong: {/brakes_tested: false, /tyres_replaced: true, /mileage: 48200}
  answer:
    question: What was done to the van?
    right: The brakes were tested and the lights are working. The tyres have not been replaced.
    wrong: The tyres were replaced and the oil was changed.
- name: html-booking
  source: |
    <form><h2>Campsite booking</h2>
    <label>Name <input type="text" value="Si&acirc;n Pryce"></label>
    <p>Nights: <b>4</b></p>
    <label><input type="checkbox" checked> Electric hook-up</label>
    <label><input type="checkbox"> Dog</label>
    <label><input type="checkbox" class="unchecked"> Firewood</label>
    <p>Total: &pound;96.00</p><!-- Total: £120.00 --></form>
  claims:
    right: [The booking is for four nights., The total is £96.]
    wrong: [The booking includes firewood., The total is £120.]
  extraction:
    right: {name: Siân Pryce, nights: 4, electric_hook_up: true, dog: false, firewood: false, total: 96}
    wrong: {/dog: true, /firewood: true, /electric_hook_up: false, /total: 120}
- name: hardware-receipt
  source: |
    TOLLGATE HARDWARE
    22/09/2026 10:41   TILL 3
    2 X WOOD GLUE 4.25      8.50
    SANDPAPER P120          3.20
    HINGE BRASS 75MM       11.80
    DISCOUNT               -2.00
    TOTAL                  21.50
    CASH                   30.00
    CHANGE                  8.50
    VAT 20% INCL            3.58
  extraction:
    right:
      shop: Tollgate Hardware
      date: "2026-09-22"
      items: [{name: Wood glue, quantity: 2, unit_price: 4.25, amount: 8.5}, {name: Sandpaper P120, amount: 3.2}, {name: Hinge brass 75mm, amount: 11.8}]
      discount: 2
      total: 21.5
      tendered: 30
      tax: 3.58
    wrong: {/total: 30, /items/1/amount: 11.8, /items/0/quantity: 3, /tax: 20}
  answer:
    question: What did I spend?
    right: You spent 21.50 at Tollgate Hardware. You paid in cash and got 8.50 in change.
    wrong: Your total was 30.00. You paid by card.
- name: boarding-pass
  source: |
    PASSENGER          FLIGHT    DATE
    HOLM/ASTRID MS     NV 482    12 NOV 2026
    FROM               TO        SEAT    GATE
    Oslo               Porto     14C     B7
    Boarding 06:55     Departs 07:25
  entities:
    right: [{name: NV 482, type: Flight, properties: {from: Oslo, to: Porto, gate: B7}}]
    wrong: [{name: NV 482, type: Flight, properties: {from: Porto, gate: 14C}}]
  extraction:
    right: {passenger: Astrid Holm, flight: NV482, date: "2026-11-12", from: Oslo, to: Porto, seat: 14C, departs: "07:25"}
    wrong: {/from: Porto, /seat: B7, /departs: "06:55"}
