- name: receipt-hardware
  source: |
    TOOLBARN #214
    5500 Lakeshore Dr
    Duluth MN 55804

    Receipt No: 0214-77-1093
    08/22/26 11:07

    Deck screws 3in      2 @ 9.48    18.96
    Cedar post 4x4       6 @ 21.30  127.80
    Work gloves                      12.99

    Sub Total                       159.75
    Sales Tax 8.875%                 14.18
    Total                           173.93
    Cash                            180.00
    Change                            6.07

    Returns accepted within 90 days.
  data:
    store: {name: "Toolbarn #214", street: 5500 Lakeshore Dr, city: Duluth, state: MN}
    receipt_number: 0214-77-1093
    transaction_date: "2026-08-22"
    purchases:
      - {description: Deck screws 3in, count: 2, price_each: 9.48, line_total: 18.96}
      - {description: Cedar post 4x4, count: 6, price_each: 21.3, line_total: 127.8}
      - {description: Work gloves, count: 1, line_total: 12.99}
    subtotal: 159.75
    sales_tax: 14.18
    total: 173.93
    cash_tendered: 180
    change: 6.07
    return_window_days: 90
- name: receipt-ride-html
  source: |
    <div><h2>Thanks for riding, Noor</h2>
    <p>Here is your receipt for 7 December 2026.</p>
    <table>
    <tr><td>Trip fare</td><td>CA$18.40</td></tr>
    <tr><td>Booking fee</td><td>CA$2.75</td></tr>
    <tr><td>HST</td><td>CA$2.74</td></tr>
    <tr><td>Tip</td><td>CA$4.00</td></tr>
    <tr><td><strong>Total</strong></td><td><strong>CA$27.89</strong></td></tr>
    </table>
    <dl><dt>Driver</dt><dd>Matthias</dd>
    <dt>Pickup</dt><dd>220 Bloor St W, Toronto</dd>
    <dt>Drop-off</dt><dd>1 Island Airport, Toronto</dd>
    <dt>Distance</dt><dd>6.3 km</dd>
    <dt>Payment</dt><dd>Amex &bull;&bull;&bull;&bull; 3005</dd></dl></div>
  data:
    date: "2026-12-07"
    fare: 18.4
    booking_fee: 2.75
    tax: 2.74
    tip: 4
    total: 27.89
    currency: CAD
    driver_name: Matthias
    pickup_address: 220 Bloor St W, Toronto
    dropoff_address: 1 Island Airport, Toronto
    distance_km: 6.3
    payment_method: Amex
