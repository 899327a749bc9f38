- name: invoice-freight
  source: |
    COASTLINE FREIGHT SERVICES, INC.
    1180 Harbor Blvd, Long Beach, CA 90802
    Phone: (562) 555-0133 | billing@coastline.example

    Invoice #        Date          Terms      Due Date
    CF-660218        10/06/2026    Net 15     10/21/2026

    SOLD TO                              REMIT TO
    Alpenglow Foods LLC                  Coastline Lockbox
    72 Orchard Parkway                   PO Box 9041
    Reno, NV 89502                       Pasadena, CA 91109

    Line  Activity                    Units     Rate        Ext. Amount
    1     Drayage, port to Reno           2     1,450.00       2,900.00
    2     Chassis rental                  5        42.00         210.00
    3     Fuel surcharge                  1       319.00         319.00

                                         Net amount:          3,429.00
                                         Payments/credits:      500.00
                                         Balance due (USD):   2,929.00
  data:
    document_number: CF-660218
    document_date: "2026-10-06"
    terms: Net 15
    payment_due: "2026-10-21"
    issuer: {company_name: "Coastline Freight Services, Inc.", telephone: "+1 562 555 0133", email: billing@coastline.example}
    billed_party: {company_name: Alpenglow Foods LLC, address: {line1: 72 Orchard Parkway, city: Reno, region: NV, postal_code: "89502"}}
    charges:
      - {line_no: 1, description: "Drayage, port to Reno", quantity: 2, rate: 1450, amount: 2900}
      - {line_no: 2, description: Chassis rental, quantity: 5, rate: 42, amount: 210}
      - {line_no: 3, description: Fuel surcharge, quantity: 1, rate: 319, amount: 319}
    net_amount: 3429
    credits: 500
    balance_due: 2929
    currency_code: USD
- name: invoice-utility
  source: |
    **Severn Light & Power**

    Your electricity bill

    Account holder: Mrs Edith Carraway
    Supply address: 9 Mill Bank, Worcester WR1 2HN
    Account no. 8841 2207 19
    Bill date: 4 November 2026
    Billing period: 1 Oct 2026 - 31 Oct 2026

    | Meter | Previous reading | Current reading | Used (kWh) |
    |---|---|---|---|
    | Day | 18,204 | 18,431 | 227 |
    | Night | 9,560 | 9,648 | 88 |

    Energy charges ........ £79.12
    Standing charge ....... £16.43
    VAT at 5% ............. £4.78
    **Total to pay** ...... £100.33

    We will collect this by Direct Debit on 18 November 2026.
  data:
    provider: Severn Light & Power
    account: {holder: Edith Carraway, number: "8841220719"}
    service_address: 9 Mill Bank, Worcester WR1 2HN
    bill_date: "2026-11-04"
    billing_period: {from: "2026-10-01", to: "2026-10-31"}
    meters:
      - {register: Day, previous_reading: 18204, current_reading: 18431, usage_kwh: 227}
      - {register: Night, previous_reading: 9560, current_reading: 9648, usage_kwh: 88}
    energy_charges: 79.12
    standing_charge: 16.43
    vat: 4.78
    amount_due: 100.33
    payment_method: direct_debit
    collection_date: "2026-11-18"
