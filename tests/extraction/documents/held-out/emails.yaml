- name: email-shipment
  source: |
    From: Fernhill Books <noreply@fernhill.example>
    To: Callum Reid <callum.reid@example.com>
    Date: 16 April 2026
    Subject: Your order has shipped

    Hi Callum,

    Good news: order FB-309552 left our warehouse today with Parcelnet. The tracking number is PN4471902238GB. It should arrive by 20 April 2026.

    In this parcel:
    * 1 x The Salt Atlas - £18.99
    * 2 x Pocket notebook - £9.00
    * 3 x Bookmark - £4.50

    Shipping to:
    Callum Reid
    31 Lorne Terrace
    Dundee DD3 6QT

    Order total: £32.49
  data:
    merchant: Fernhill Books
    customer: {name: Callum Reid, email: callum.reid@example.com}
    email_date: "2026-04-16"
    order_id: FB-309552
    carrier: Parcelnet
    tracking_number: PN4471902238GB
    estimated_delivery: "2026-04-20"
    products:
      - {title: The Salt Atlas, quantity: 1, price: 18.99}
      - {title: Pocket notebook, quantity: 2, price: 9}
      - {title: Bookmark, quantity: 3, price: 4.5}
    shipping_address: {street: 31 Lorne Terrace, city: Dundee, postcode: DD3 6QT}
    order_total: 32.49
- name: email-sales-lead
  source: |
    From: Ravi Menon <ravi@kitesurfco.example>
    To: Dana Whitlock <dana@ledgerly.example>
    Subject: Re: Demo follow-up

    Dana,

    Thanks for the demo last week. We are a company of 85 employees and would need 30 licences to start with. Our budget is $18,000 and we want to go live on 1 September 2026. We currently use Tallybook for accounting. We do not need on-site training.

    Could you send a quote before Friday?

    Best regards,
    Ravi Menon
    Finance Director
    Kitesurf Co Ltd
    Mobile: +61 491 570 156
  data:
    contact: {name: Ravi Menon, title: Finance Director, email: ravi@kitesurfco.example, phone: "+61491570156"}
    company: Kitesurf Co Ltd
    employee_count: 85
    licences: 30
    budget: 18000
    go_live_date: "2026-09-01"
    current_software: Tallybook
    needs_training: false
    subject: "Re: Demo follow-up"
