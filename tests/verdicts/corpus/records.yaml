- name: flat
  facts:
    record: {name: Alder Court, bedrooms: 2, bathrooms: 1, rent_per_month: 1450, currency: GBP, area_sqm: 68, parking: true, furnished: false, available_from: "2026-07-01"}
    right: [Alder Court has two bedrooms and one bathroom., "Rent is £1,450 a month.", "It is unfurnished, with parking.", It is available from 1 July 2026.]
    wrong: [Alder Court has three bedrooms., "Rent is £1,450 a week.", Parking is not offered., The flat is furnished., It covers 68 square feet.]
- name: donor
  facts:
    record: {name: Idris Bello, blood_type: AB-, age: 41, weight_kg: 82, donations: 17, last_donation: "2026-03-09", eligible: true}
    right: ["Idris Bello, 41, has made 17 donations.", His blood type is AB-., He weighs about 181 lb.]
    wrong: [His blood type is AB+., He weighs 82 lb., He is not eligible., His last donation was on 3 September 2026.]
- name: parcel
  facts:
    record: {order_id: B-20418, status: shipped, carrier: Parcelo, total: 112.4, currency: USD, items: [{name: Desk lamp, quantity: 2, price: 38.7}, {name: Floor mat, quantity: 1, price: 35}]}
    right: [Order B-20418 has shipped with Parcelo., The total is $112.40., The floor mat costs $35.]
    wrong: [Order B-20481 has shipped., Your order has been delivered., The desk lamp costs $35., The total is €112.40.]
- name: laptop
  facts:
    record: {name: Corvid 14, price: 899, list_price: 999, currency: USD, ram_gb: 16, battery_life_hours: 12, weight_kg: 1.3, colour: silver, touchscreen: false, in_stock: true}
    right: ["The Corvid 14 is $899, down from $999.", It has 16 GB of RAM and weighs 1.3 kg., It has no touchscreen., Save $100 today.]
    wrong: [It is 25% off., It has 16 MB of RAM., It comes in black., It has a touchscreen., The Corvid 14 is sold out.]
- name: sales-team
  facts:
    record: [{name: Asha Nair, region: North, sales: 48200, deals: 19}, {name: Ben Ferris, region: South, sales: 51750, deals: 14}]
    right: [Asha Nair closed 19 deals., "Ferris had sales of 51,750.", Ben Ferris had the highest sales.]
    wrong: [Ben Ferris closed 19 deals., Asha Nair covers the South region., Asha Nair had higher sales than Ben Ferris.]
- name: appointment
  facts:
    record: {patient: Lotte Visser, dentist: Dr Amari, start: "2026-11-05T09:40:00+01:00", duration_minutes: 30, room: 4, confirmed: false}
    right: [Your appointment is on Thursday 5 November at 9:40 am., It lasts half an hour., You will see Dr Amari in room 4.]
    wrong: [Your appointment is on Friday 5 November., It starts at 9:40 pm., Your appointment is confirmed., You will see Dr Moreau.]
- name: savings
  facts:
    record: {account: Easy Saver, balance: 3204.55, currency: GBP, interest_rate_pct: 3.1, monthly_fee: 0, withdrawals_left: 2}
    right: ["Your balance is £3,204.55.", "Your balance is just over £3,200.", The interest rate is 3.1%., There is no monthly fee.]
    wrong: ["Your balance is £3,240.55.", "Your balance is under £3,000.", The interest rate is 31%., You have no withdrawals left.]
- name: quarter
  facts:
    record: {company: Tessel Foods, revenue_millions: 640, prior_revenue_millions: 800, net_income_millions: -12, employees: 2150, currency: USD}
    right: [Tessel Foods' revenue fell 20% to $640 million., It lost $12 million., "It has more than 2,000 employees."]
    wrong: [Revenue rose 20%., Revenue was $640 billion., It made a profit of $12 million., Revenue was $800 million.]
- name: car
  facts:
    record: {make: Skoda, model: Octavia, year: 2019, mileage_km: 84000, fuel: diesel, transmission: manual, owners: 2, features: [heated seats, tow bar]}
    right: ["This 2019 Skoda Octavia has done 84,000 km.", It is a manual diesel with heated seats., It has had two owners.]
    wrong: ["It has done 84,000 miles.", It has an automatic transmission., It has a sunroof., It has had one owner.]
- name: football
  facts:
    record: {homeTeam: Marlow Rovers, awayTeam: Denby Town, home_score: 1, away_score: 3, status: final, attendance: 4120}
    right: [Denby Town beat Marlow Rovers 3-1., "The attendance was 4,120.", Marlow Rovers lost at home.]
    wrong: [Marlow Rovers beat Denby Town 3-1., Denby Town won 3-2., Denby Town hosted Marlow Rovers.]
