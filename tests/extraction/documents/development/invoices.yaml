- name: invoice-pdf-columns
  source: |
    Harlow & Finch Ltd                                        INVOICE
    Unit 4, Canal Wharf
    Leeds LS11 5PS
    Tel: 0113 496 0712                         Invoice No:    HF-20931
    accounts@harlowfinch.example               Invoice Date:  09/02/2026
    VAT Reg No: GB 284 5519 07                 Your Ref:      PO-7745

    Bill To:                          Deliver To:
    Marden Joinery Ltd                Marden Workshop
    17 Cooper Street                  Plot 9, Ings Road
    York YO1 7HH                      Selby YO8 4BL

    Code      Description                  Qty    Unit Price     Amount
    ---------------------------------------------------------------------
    OAK-25    Oak board 25mm                12         38.50     462.00
    SCR-4     Brass screws, box of 200       3         11.20      33.60
    GLU-1     Waterproof wood glue           6          7.95      47.70

                                                   Subtotal     543.30
                                                   VAT @ 20%    108.66
                                                   Total Due   £651.96

    Payment is due within 30 days of the invoice date.
  data:
    invoice_number: HF-20931
    issue_date: "2026-02-09"
    seller: {name: Harlow & Finch Ltd, phone: "+44 113 496 0712", email: accounts@harlowfinch.example, vat_number: GB284551907}
    buyer: {name: Marden Joinery Ltd, address: {street: 17 Cooper Street, city: York, postal_code: YO1 7HH}}
    shipping_address: {city: Selby, postal_code: YO8 4BL}
    line_items:
      - {sku: OAK-25, description: Oak board 25mm, quantity: 12, unit_price: 38.5, total: 462}
      - {sku: SCR-4, description: "Brass screws, box of 200", quantity: 3, unit_price: 11.2, total: 33.6}
      - {sku: GLU-1, description: Waterproof wood glue, quantity: 6, unit_price: 7.95, total: 47.7}
    subtotal: 543.3
    tax_rate: 20
    tax_amount: 108.66
    total: 651.96
    currency: GBP
    payment_terms_days: 30
- name: invoice-markdown-services
  source: |
    # Invoice 2026-014

    **From:** Tidewater Design Studio, 88 Pier Avenue, Portland, ME 04101
    **To:** Kestrel Outdoor Inc., 2100 Ridge Road, Boulder, CO 80302

    **Issued:** January 5, 2026
    **Payment due:** February 4, 2026

    | Service | Hours | Rate | Amount |
    |:--|--:|--:|--:|
    | Brand workshop | 8 | $150.00 | $1,200.00 |
    | Catalogue layout | 22.5 | $110.00 | $2,475.00 |
    | Photo retouching | 4 | $90.00 | $360.00 |
    | | | **Subtotal** | $4,035.00 |
    | | | Loyalty discount | -$200.00 |
    | | | **Total** | **$3,835.00** |

    ## Payment details

    - Bank: Casco Savings
    - Account number: 004417829
    - Routing number: 211274450
  data:
    invoiceId: 2026-014
    vendorName: Tidewater Design Studio
    vendorAddress: 88 Pier Avenue, Portland, ME 04101
    client: {name: Kestrel Outdoor Inc., city: Boulder, state: CO, zip: "80302"}
    invoiceDate: "2026-01-05"
    dueDate: "2026-02-04"
    items:
      - {name: Brand workshop, quantity: 8, unitPrice: 150, lineTotal: 1200}
      - {name: Catalogue layout, quantity: 22.5, unitPrice: 110, lineTotal: 2475}
      - {name: Photo retouching, quantity: 4, unitPrice: 90, lineTotal: 360}
    totals: {subtotal: 4035, discount: 200, grandTotal: 3835}
    payment: {bankName: Casco Savings, accountNumber: "004417829", routingNumber: "211274450"}
    currency: USD
- name: invoice-html
  source: |
    <html><body>
    <h1>Nimbus Hosting B.V.</h1>
    <p>Keizersgracht 212<br>1016 DX Amsterdam<br>Netherlands</p>
    <table><tr>
      <td><b>Billed to</b><br>Ferro Analytics GmbH<br>Lindenstraße 14<br>10969 Berlin<br>Germany</td>
      <td>Invoice number: NH-88213<br>Date of issue: 1 April 2026<br>Status: <b>Paid</b></td>
    </tr></table>
    <table>
      <thead><tr><th>Description</th><th>Qty</th><th>Unit price</th><th>Amount</th></tr></thead>
      <tbody>
        <tr><td>Compute node M</td><td>4</td><td>&euro;62.00</td><td>&euro;248.00</td></tr>
        <tr><td>Block storage</td><td>10</td><td><del>&euro;5.00</del> &euro;4.50</td><td>&euro;45.00</td></tr>
        <tr><td colspan="3">Total</td><td>&euro;293.00</td></tr>
      </tbody>
    </table>
    </body></html>
  data:
    number: NH-88213
    date: "2026-04-01"
    status: paid
    supplier: {name: Nimbus Hosting B.V., city: Amsterdam, country: NL}
    customer: {name: Ferro Analytics GmbH, street: Lindenstraße 14, postcode: "10969", city: Berlin, country: DE}
    lines:
      - {description: Compute node M, qty: 4, price: 62, amount: 248}
      - {description: Block storage, qty: 10, price: 4.5, amount: 45}
    total: {amount: 293, currency: EUR}
- name: invoice-closed-up-pdf
  source: |
    Redgum Plumbing Pty Ltd
    ABN 51 824 753 556
    TAX INVOICE
    Invoice Number
    INV-0472
    Invoice Date
    12 Mar 2026
    Due Date
    26 Mar 2026
    Bill To
    Priya Raman
    6 Wattle Court
    Geelong VIC 3220
    Description Quantity Unit Price Amount
    Call-out fee 1 95.00 95.00
    Replace kitchen mixer tap 2 140.00 280.00
    Flexible hose 450mm 4 12.50 50.00
    Subtotal 425.00
    GST 10% 42.50
    Total AUD 467.50
    Amount Paid 100.00
    Balance Due 367.50
  data:
    vendor: Redgum Plumbing Pty Ltd
    vendor_tax_id: 51 824 753 556
    invoice_no: INV-0472
    date: "2026-03-12"
    due_date: "2026-03-26"
    customer_name: Priya Raman
    customer_address: 6 Wattle Court, Geelong VIC 3220
    items:
      - {description: Call-out fee, quantity: 1, unit_price: 95, amount: 95}
      - {description: Replace kitchen mixer tap, quantity: 2, unit_price: 140, amount: 280}
      - {description: Flexible hose 450mm, quantity: 4, unit_price: 12.5, amount: 50}
    subtotal: 425
    tax: 42.5
    total: 467.5
    amount_paid: 100
    amount_due: 367.5
    currency: AUD
