- name: receipt-grocery
  source: |2
            GREENLEAF MARKET
           412 Alder Street
          Eugene, OR 97401
           (541) 555-0188

    03/14/2026  5:42 PM
    Cashier: Dolores

    ORGANIC BANANAS           2.18
    SOURDOUGH LOAF            5.49
    GREEK YOGURT
       3 @ 1.25               3.75
    OLIVE OIL 500ML          11.99

    SUBTOTAL                 23.41
    TAX                       0.94
    TOTAL                   $24.35
    VISA ****4417            24.35

    Thank you for shopping with us!
  data:
    merchant: {name: Greenleaf Market, address: "412 Alder Street, Eugene, OR 97401", phone: 541-555-0188}
    date: "2026-03-14"
    time: "17:42"
    cashier: Dolores
    items:
      - {name: Organic Bananas, quantity: 1, total: 2.18}
      - {name: Sourdough Loaf, quantity: 1, total: 5.49}
      - {name: Greek Yogurt, quantity: 3, unit_price: 1.25, total: 3.75}
      - {name: Olive Oil 500ml, quantity: 1, total: 11.99}
    subtotal: 23.41
    tax: 0.94
    total: 24.35
    payment_method: visa
    card_last4: "4417"
- name: receipt-restaurant
  source: |
    Osteria del Ponte
    23 Bridge Road, Bath BA2 4AT
    Table: 12   Guests: 3   Server: Marco
    Date: 21/06/2026 20:15
    --------------------------------
    2 Bruschetta £13.00
    1 Risotto ai funghi £16.50
    2 Tagliata £48.00
    3 Espresso £8.40
    --------------------------------
    Subtotal £85.90
    Service charge 12.5% £10.74
    Total £96.64
    Paid by: Mastercard ending 0921
  data:
    restaurant_name: Osteria del Ponte
    city: Bath
    table_number: 12
    guests: 3
    server: Marco
    date: "2026-06-21"
    items:
      - {item: Bruschetta, qty: 2, amount: 13}
      - {item: Risotto ai funghi, qty: 1, amount: 16.5}
      - {item: Tagliata, qty: 2, amount: 48}
      - {item: Espresso, qty: 3, amount: 8.4}
    subtotal: 85.9
    service_charge: 10.74
    total: 96.64
    currency: GBP
    payment_method: Mastercard
- name: receipt-hotel
  source: |
    The Larch Hotel
    Guest Folio

    Guest: Ms. Ingrid Solheim          Room: 418
    Arrival: 02 May 2026               Departure: 05 May 2026
    Confirmation No: 7731904           Nights: 3

    Date          Description            Charges
    02 May 2026   Room charge             189.00
    03 May 2026   Room charge             189.00
    03 May 2026   Minibar                  14.50
    04 May 2026   Room charge             205.00

    Total charges: CHF 597.50
    Balance: CHF 0.00
  data:
    hotel_name: The Larch Hotel
    guest: {first_name: Ingrid, last_name: Solheim}
    room_number: "418"
    check_in: "2026-05-02"
    check_out: "2026-05-05"
    confirmation_number: "7731904"
    nights: 3
    charges:
      - {date: "2026-05-02", description: Room charge, amount: 189}
      - {date: "2026-05-03", description: Room charge, amount: 189}
      - {date: "2026-05-03", description: Minibar, amount: 14.5}
      - {date: "2026-05-04", description: Room charge, amount: 205}
    total: 597.5
    balance_due: 0
    currency: CHF
- name: receipt-card-export
  source: |
    Card statement
    Cardholder: Tomás Ferreira
    Statement period: 1 July 2026 to 31 July 2026

    Date,Merchant,Category,Amount
    2026-07-03,"Bolt, Lisboa",Travel,14.20
    2026-07-09,Livraria Sol,Books,32.90
    2026-07-18,Farmácia Central,Health,8.75
    2026-07-27,Comboios,Travel,41.00

    Closing balance: €96.85
    Minimum payment: €10.00
  data:
    cardholder_name: Tomás Ferreira
    period: {start: "2026-07-01", end: "2026-07-31"}
    transactions:
      - {date: "2026-07-03", merchant: "Bolt, Lisboa", category: travel, amount: 14.2}
      - {date: "2026-07-09", merchant: Livraria Sol, category: books, amount: 32.9}
      - {date: "2026-07-18", merchant: Farmácia Central, category: health, amount: 8.75}
      - {date: "2026-07-27", merchant: Comboios, category: travel, amount: 41}
    closing_balance: 96.85
    minimum_payment: 10
