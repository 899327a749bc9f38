- name: markdown-plans
  source: |
    | Plan | Price per month | Storage | Phone support |
    |---|---|---|---|
    | Starter | $6 | 50 GB | No |
    | Team | $18 | 500 GB | No |
    | Business | $45 | 2 TB | Yes |
  claims:
    right: [The Team plan costs $18 a month., Business includes phone support., Starter is the cheapest plan.]
    wrong: [The Team plan costs $18 a year., Starter has 500 GB of storage., Team includes phone support.]
  entities:
    right: [{name: Business, properties: {price: 45, storage: 2 TB, phone_support: true}}]
    wrong: [{name: Starter, properties: {price: 18, storage: 50 TB, phone_support: true}}]
  extraction:
    right: {plans: [{name: Starter, price: 6, phone_support: false}, {name: Team, price: 18, phone_support: false}, {name: Business, price: 45, phone_support: true}]}
    wrong: {/plans/0/price: 18, /plans/1/phone_support: true}
  answer:
    question: Which plan has phone support?
    right: Only the Business plan has phone support. It costs $45 per month, which is $27 more than Team.
    wrong: The Team plan has phone support. It costs $45 per month.
- name: html-timetable
  source: |
    <table><caption>Evening classes</caption>
    <thead><tr><th>Class</th><th>Tutor</th><th>Day</th><th>Fee</th></tr></thead>
    <tbody><tr><td>Pottery</td><td>Gwen Ashby</td><td rowspan="2">Monday</td><td>&euro;140</td></tr>
    <tr><td>Spanish</td><td>Rafael Mota</td><td>&euro;95</td></tr>
    <tr><td>Welding</td><td>Dag Nyberg</td><td>Thursday</td><td>&euro;210</td></tr></tbody></table>
  claims:
    right: [Gwen Ashby teaches pottery., Spanish is on Monday., Welding costs €210.]
    wrong: [Rafael Mota teaches welding., Pottery costs €95., Welding is on Monday.]
  entities:
    right: [{name: Spanish, properties: {tutor: Rafael Mota, day: Monday, fee: 95}}]
    wrong: [{name: Pottery, properties: {tutor: Dag Nyberg, day: Thursday, fee: $140}}]
  extraction:
    right: {classes: [{name: Pottery, day: Monday, fee: 140}, {name: Spanish, day: Monday, fee: 95}, {name: Welding, day: Thursday, fee: 210}]}
    wrong: {/classes/1/day: Thursday, /classes/2/fee: 140}
- name: csv-stock
  source: |
    sku,product,warehouse,units,unit_cost
    GL-204,"Gloves, nitrile",Derby,1200,0.08
    MK-310,Face masks,Swindon,0,0.15
    AP-118,Aprons,Derby,340,0.42
  claims:
    right: [There are 340 aprons in Derby., Face masks are out of stock.]
    wrong: ["There are 1,200 aprons.", The gloves are in Swindon.]
  entities:
    right: [{name: Aprons, properties: {sku: AP-118, units: 340, warehouse: Derby}}]
    wrong: [{name: Face masks, properties: {sku: GL-204, units: 340, warehouse: Derby}}]
  extraction:
    right: [{sku: GL-204, product: "Gloves, nitrile", units: 1200}, {sku: MK-310, product: Face masks, units: 0}, {sku: AP-118, product: Aprons, units: 340}]
    wrong: {/1/units: 340, /2/sku: AP-181}
  answer:
    question: What do we hold in Derby?
    right: Derby holds 1,200 nitrile gloves and 340 aprons.
    wrong: Derby holds 1,200 face masks and 430 aprons.
- name: accounts-in-thousands
  source: |
    Fernhill Dairy (£ thousands)

    | | 2025 | 2024 |
    |---|---:|---:|
    | Turnover | 8,410 | 7,960 |
    | Operating profit (loss) | (215) | 340 |
  claims:
    right: [Turnover was £8.41 million in 2025., "Fernhill Dairy made an operating loss of £215,000 in 2025."]
    wrong: [Turnover was £7.96 million in 2025., Turnover fell in 2025., "Operating profit was £215,000 in 2025."]
  extraction:
    right: {year: 2025, turnover: 8410000, operating_profit: -215000}
    wrong: {/turnover: 7960000, /operating_profit: 215000}
- name: json-listing
  source: '{"name": "Heron Lodge", "town": "Ambleside", "rating": 4.5, "rooms": 12, "amenities": {"wifi": true, "parking": false, "pool": null}, "check_in": "15:00"}'
  claims:
    right: [Heron Lodge is in Ambleside., Heron Lodge has no parking., Check-in is at 3 pm.]
    wrong: [Heron Lodge offers parking., Heron Lodge has a pool., Heron Lodge has 45 rooms.]
  entities:
    right: [{name: Heron Lodge, properties: {town: Ambleside, rating: 4.5, wifi: true}}]
    wrong: [{name: Heron Lodge, properties: {rooms: 15, parking: true, pool: true}}]
  answer:
    question: Tell me about Heron Lodge.
    right: Heron Lodge is a 12-room place in Ambleside, rated 4.5. It has WiFi but no parking.
    wrong: Heron Lodge is rated 5 stars. It has parking but no WiFi.
