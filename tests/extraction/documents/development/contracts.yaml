- name: contract-lease
  source: |
    RESIDENTIAL LEASE AGREEMENT

    This Lease is made on March 3, 2026 between Oakhaven Properties LLC, a Texas limited liability company ("Landlord"), and Daniel Okafor ("Tenant").

    1. Premises. Landlord leases to Tenant the apartment at 740 Juniper Lane, Austin, Texas (the "Premises").

    2. Term. The lease begins on April 1, 2026 and ends on March 31, 2027. It does not renew automatically.

    3. Rent. Tenant shall pay rent of $1,850 per month, due on the first day of each month. A late fee of $75 applies to any payment made after the fifth day.

    4. Security Deposit. On signing, Tenant shall pay a security deposit of $2,400.

    5. Pets. No pets are allowed on the Premises.

    6. Notice. Either party may end this Lease by giving 60 days' written notice.

    7. Governing Law. This Lease is governed by the laws of the State of Texas.
  data:
    landlord: Oakhaven Properties LLC
    tenant: Daniel Okafor
    property_address: 740 Juniper Lane, Austin, Texas
    agreement_date: "2026-03-03"
    start_date: "2026-04-01"
    end_date: "2027-03-31"
    auto_renew: false
    monthly_rent: 1850
    late_fee: 75
    security_deposit: 2400
    pets_allowed: false
    notice_period_days: 60
    governing_law: Texas
- name: contract-saas
  source: |
    ## Master Subscription Agreement

    This Agreement is entered into as of 15 September 2025 (the "Effective Date") by and between Quillon Software Ltd, a company registered in England ("Provider"), and Bergström Logistik AB ("Customer").

    ### 1. Term
    The initial term is twenty-four (24) months. The Agreement will renew automatically for successive periods of 12 months unless either party gives at least 90 days' notice.

    ### 2. Fees
    Customer will pay an annual subscription fee of €48,000. Invoices are payable within 45 days of receipt. Overdue sums bear interest at 4% per year.

    ### 3. Service levels
    Provider guarantees uptime of 99.9%.

    ### 4. Liability
    Each party's total liability is limited to €100,000.

    ### 5. Law
    This Agreement is governed by the laws of England and Wales. The licence is non-exclusive.
  data:
    parties:
      - {name: Quillon Software Ltd, role: provider}
      - {name: Bergström Logistik AB, role: customer}
    effective_date: "2025-09-15"
    initial_term_months: 24
    renewal: {automatic: true, term_months: 12, notice_days: 90}
    annual_fee: {amount: 48000, currency: EUR}
    payment_terms_days: 45
    late_interest_rate: 4
    uptime_percent: 99.9
    liability_cap: 100000
    governing_law: England and Wales
    exclusive: false
- name: contract-offer-letter
  source: |
    Calder Robotics Inc.
    900 Foundry Way, Pittsburgh, PA 15222

    June 2, 2026

    Dear Mei-Ling Zhou,

    We are pleased to offer you the position of Senior Controls Engineer at Calder Robotics Inc. You will report to Anders Holm, and your start date will be July 13, 2026. This is a full-time position based in Pittsburgh.

    Your base salary will be $142,000 per year, and you will receive a signing bonus of $10,000. You are entitled to 22 days of paid vacation each year. The first three months are a probationary period.

    This offer expires on June 12, 2026.

    Sincerely,
    Rosa Quintero
    Head of People
  data:
    employer: Calder Robotics Inc.
    candidate_name: Mei-Ling Zhou
    job_title: Senior Controls Engineer
    manager: Anders Holm
    start_date: "2026-07-13"
    employment_type: full_time
    location: Pittsburgh
    base_salary: 142000
    signing_bonus: 10000
    vacation_days: 22
    probation_months: 3
    offer_expiry_date: "2026-06-12"
    signed_by: Rosa Quintero
- name: contract-policy-schedule
  source: |
    MOTOR INSURANCE SCHEDULE

    Policy number: MV/5520/881
    Policyholder: Gareth Pryce
    Address: 3 Heol Isaf, Cardiff CF15 8AJ
    Date of birth: 17 August 1984
    Period of cover: 1 Feb 2026 to 31 Jan 2027

    Vehicle:
      Make: Skoda
      Model: Octavia
      Registration: CV21 KLM
      Year: 2021

    Type of cover:  ☐ Third party  ☐ Third party, fire and theft  ☒ Comprehensive
    Optional extras:
    [x] Breakdown cover
    [ ] Legal expenses
    [x] Courtesy car

    Have you made a claim in the last 5 years? No
    Annual premium: ~~£612.00~~ £548.00
    Compulsory excess: £250
    Voluntary excess: £100
  data:
    policy_number: MV/5520/881
    insured: {name: Gareth Pryce, dob: "1984-08-17", city: Cardiff}
    cover_start: "2026-02-01"
    cover_end: "2027-01-31"
    vehicle: {make: Skoda, model: Octavia, registration: CV21 KLM, year: 2021}
    cover_type: comprehensive
    breakdown_cover: true
    legal_expenses: false
    has_claims: false
    premium: 548
    excess: {compulsory: 250, voluntary: 100}
