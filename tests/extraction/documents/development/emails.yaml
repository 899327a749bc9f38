- name: email-order
  source: |
    From: Beatrix Lang <b.lang@stadtcafe.example>
    To: orders@nordform.example
    Cc: Paul Reuter <p.reuter@stadtcafe.example>
    Date: Tue, 10 Mar 2026 09:14:00 +0100
    Subject: Furniture order for the terrace

    Hello,

    We would like to order 24 folding chairs at €35 each and 6 bistro tables at €120 each. Our purchase order number is SC-1187.

    Please deliver by 2 April 2026 to Marktplatz 5, Freiburg. Assembly is not required.

    Kind regards,
    Beatrix Lang
    Operations Manager
    +49 761 555 0140
  data:
    sender: {name: Beatrix Lang, email: b.lang@stadtcafe.example, phone: "+497615550140", job_title: Operations Manager}
    recipient_email: orders@nordform.example
    cc: [p.reuter@stadtcafe.example]
    date: "2026-03-10"
    subject: Furniture order for the terrace
    po_number: SC-1187
    items:
      - {product: folding chairs, quantity: 24, unit_price: 35}
      - {product: bistro tables, quantity: 6, unit_price: 120}
    delivery_date: "2026-04-02"
    delivery_address: Marktplatz 5, Freiburg
    assembly_required: false
- name: email-meeting
  source: |
    Subject: Q3 planning moved
    From: Hollis Grant <hollis@meridian.example>
    To: Yuki Mori <yuki@meridian.example>
    Sent: Monday, August 3, 2026 4:05 PM

    Hi Yuki,

    The planning meeting has moved from August 10 to August 12, 2026. It starts at 2:30 PM in the Cedar Room and will last 90 minutes. The budget for the quarter is $64,000.

    Action items:
    - Yuki to draft the agenda by August 7
    - Omar to collect the sales figures by August 10

    Thanks,
    Hollis
  data:
    from: hollis@meridian.example
    to: yuki@meridian.example
    subject: Q3 planning moved
    sent_date: "2026-08-03"
    meeting: {date: "2026-08-12", start_time: "14:30", location: Cedar Room, duration_minutes: 90}
    budget: 64000
    action_items:
      - {owner: Yuki, task: draft the agenda, due: August 7}
      - {owner: Omar, task: collect the sales figures, due: August 10}
- name: email-support
  source: |
    From: "Leila Marsh" <leila.marsh@example.net>
    To: help@brewcraft.example
    Subject: Broken grinder, order #55-20871

    Hi,

    I bought a Brewcraft Mini grinder on 18 January 2026 for £89.99, order number 55-20871. It arrived on 22 January 2026 with a cracked hopper. I would like a refund. I have not opened the accessory pack.

    My phone number is 07700 900265.

    Leila
  data:
    customer_name: Leila Marsh
    customer_email: leila.marsh@example.net
    customer_phone: 07700 900265
    order_number: 55-20871
    product: Brewcraft Mini grinder
    purchase_date: "2026-01-18"
    delivery_date: "2026-01-22"
    price: 89.99
    issue: cracked hopper
    refund_requested: true
- name: email-flight
  source: |
    Your booking is confirmed

    Booking reference: QX7T2B
    Passenger: MR OLIVER BRANDT

    | Flight | From | To | Date | Departs | Arrives | Seat |
    |---|---|---|---|---|---|---|
    | NA 412 | Hamburg | Lisbon | 6 Oct 2026 | 07:25 | 09:50 | 14C |
    | NA 419 | Lisbon | Hamburg | 13 Oct 2026 | 18:10 | 22:30 | 9A |

    Checked bags: 1
    Fare: EUR 214.00
    Taxes and fees: EUR 58.40
    Total paid: EUR 272.40

    This ticket is non-refundable.
  data:
    confirmation_code: QX7T2B
    passenger_name: Oliver Brandt
    segments:
      - {flight_number: NA412, origin: Hamburg, destination: Lisbon, date: "2026-10-06", departure_time: "07:25", arrival_time: "09:50", seat: 14C}
      - {flight_number: NA419, origin: Lisbon, destination: Hamburg, date: "2026-10-13", departure_time: "18:10", arrival_time: "22:30", seat: 9A}
    checked_bags: 1
    fare: 214
    taxes: 58.4
    total_price: 272.4
    refundable: false
