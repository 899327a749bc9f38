- name: contract-loan
  source: |
    LOAN AGREEMENT

    Dated 20 January 2026

    BETWEEN:
    (1) Thistle Capital Limited, whose registered office is at 14 Queen Street, Edinburgh (the "Lender"); and
    (2) Kirsty Munro of 2 Shore Road, Oban (the "Borrower").

    1. The Lender agrees to lend the Borrower the principal sum of £35,000 (the "Loan").
    2. Interest accrues on the Loan at a fixed rate of 7.25% per annum.
    3. The Borrower shall repay the Loan in 48 monthly instalments of £842.18, the first of which falls due on 1 March 2026.
    4. "Maturity Date" means 1 February 2030.
    5. The Borrower shall pay an arrangement fee of £350.
    6. The Loan is unsecured. Early repayment is permitted.
    7. Scots law governs this agreement.
  data:
    agreement_date: "2026-01-20"
    lender: {name: Thistle Capital Limited, address: "14 Queen Street, Edinburgh"}
    borrower: {name: Kirsty Munro, address: "2 Shore Road, Oban"}
    principal: 35000
    currency: GBP
    interest_rate_percent: 7.25
    number_of_instalments: 48
    instalment_amount: 842.18
    first_payment_date: "2026-03-01"
    maturity_date: "2030-02-01"
    arrangement_fee: 350
    secured: false
    early_repayment_permitted: true
- name: contract-statement-of-work
  source: |
    # Statement of Work No. 3

    | Term | Detail |
    |---|---|
    | Client | Halcyon Museums Trust |
    | Contractor | Pixelwright Ltd |
    | Project | Ticketing kiosk rebuild |
    | Commencement date | 2 February 2026 |
    | Completion date | 29 May 2026 |
    | Day rate | £640 |

    ## Milestones

    | # | Deliverable | Due | Payment |
    |---|---|---|---|
    | 1 | Discovery report | 27 February 2026 | £6,400 |
    | 2 | Working prototype | 10 April 2026 | £12,800 |
    | 3 | Go-live | 29 May 2026 | £9,600 |

    Pricing basis: ( ) Time and materials (x) Fixed price

    The total fee is £28,800. The Contractor gives a warranty of 60 days. Subcontracting is not allowed.
  data:
    customer: Halcyon Museums Trust
    contractor: Pixelwright Ltd
    project_name: Ticketing kiosk rebuild
    start_date: "2026-02-02"
    end_date: "2026-05-29"
    daily_rate: 640
    milestones:
      - {title: Discovery report, due_date: "2026-02-27", amount: 6400}
      - {title: Working prototype, due_date: "2026-04-10", amount: 12800}
      - {title: Go-live, due_date: "2026-05-29", amount: 9600}
    pricing_basis: fixed_price
    total_fee: 28800
    warranty_days: 60
    subcontracting_allowed: false
