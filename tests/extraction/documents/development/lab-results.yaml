- name: lab-aligned
  source: |
    Westbrook Clinical Laboratories
    55 Mercer Street, Dayton, OH 45402

    Patient: HOLLOWAY, JUNE         DOB: 04/19/1968     Sex: F
    MRN: 00482913                   Ordering Physician: Dr. Alan Whitford
    Collected: 02/11/2026 07:40     Reported: 02/12/2026

    TEST                 RESULT    FLAG    UNITS       REFERENCE RANGE
    COMPLETE BLOOD COUNT
    Hemoglobin           11.2      L       g/dL        12.0-15.5
    Hematocrit           36.1              %           35.0-45.0
    Platelets            412       H       K/uL        150-400
    WBC                  6.8               K/uL        4.0-11.0
  data:
    lab_name: Westbrook Clinical Laboratories
    patient: {name: June Holloway, date_of_birth: "1968-04-19", gender: female, mrn: "00482913"}
    ordering_physician: Alan Whitford
    collection_date: "2026-02-11"
    report_date: "2026-02-12"
    results:
      - {test_name: Hemoglobin, value: 11.2, unit: g/dL, flag: low, reference_range: {low: 12, high: 15.5}}
      - {test_name: Hematocrit, value: 36.1, unit: "%", flag: null, reference_range: {low: 35, high: 45}}
      - {test_name: Platelets, value: 412, unit: K/uL, flag: high, reference_range: {low: 150, high: 400}}
      - {test_name: WBC, value: 6.8, unit: K/uL, flag: null, reference_range: {low: 4, high: 11}}
- name: lab-keyed-by-test
  source: |
    ## Lipid panel

    Patient name: Rafael Souza
    Age: 52
    Specimen: Serum
    Fasting: Yes
    Date collected: 9 May 2026

    | Analyte | Result | Previous | Target |
    |---|---|---|---|
    | Total cholesterol | 5.9 mmol/L | 6.4 mmol/L | <5.0 |
    | HDL cholesterol | 1.1 mmol/L | 1.0 mmol/L | >1.0 |
    | LDL cholesterol | 3.8 mmol/L | 4.3 mmol/L | <3.0 |
    | Triglycerides | 2.2 mmol/L | 2.5 mmol/L | <1.7 |

    Comment: Repeat in 3 months.
  data:
    patient_name: Rafael Souza
    patient_age: 52
    specimen_type: serum
    fasting: true
    collected_on: "2026-05-09"
    total_cholesterol: {value: 5.9, unit: mmol/L}
    hdl: {value: 1.1, unit: mmol/L}
    ldl: {value: 3.8, unit: mmol/L}
    triglycerides: {value: 2.2, unit: mmol/L}
- name: lab-lines
  source: |
    Thyroid and vitamin screen
    Name: Fatima Noor DOB: 30/09/1979 Sample ID: S-771204
    Requested by: Dr K. Lindqvist

    TSH 6.42 mIU/L (0.40 - 4.00) High
    Free T4 11.8 pmol/L (10.0 - 22.0) Normal
    Vitamin D 38 nmol/L (50 - 125) Low
    Ferritin 74 ug/L (15 - 150) Normal

    Authorised by: M. Chen
  data:
    patient: {name: Fatima Noor, dob: "1979-09-30"}
    sample_id: S-771204
    doctor: Dr K. Lindqvist
    tests:
      - {name: TSH, result: 6.42, units: mIU/L, range: 0.40-4.00, status: high}
      - {name: Free T4, result: 11.8, units: pmol/L, range: 10.0-22.0, status: normal}
      - {name: Vitamin D, result: 38, units: nmol/L, range: 50-125, status: low}
      - {name: Ferritin, result: 74, units: ug/L, range: 15-150, status: normal}
    authorised_by: M. Chen
- name: lab-json
  source: |
    {"report_id": "R-90417", "status": "final", "subject": {"display": "Owen Tate", "birthDate": "2001-06-02"},
     "issued": "2026-09-21T10:15:00Z", "fasting": null,
     "observations": [
       {"name": "Glucose", "value": 104, "unit": "mg/dL", "abnormal": true},
       {"name": "Sodium", "value": 139, "unit": "mmol/L", "abnormal": false},
       {"name": "Potassium", "value": 4.2, "unit": "mmol/L", "abnormal": false}]}
  data:
    reportNumber: R-90417
    status: FINAL
    patient: {name: Owen Tate, dateOfBirth: "2001-06-02"}
    issueDate: "2026-09-21"
    fasting: null
    results:
      - {analyte: Glucose, result: 104, units: mg/dL, isAbnormal: true}
      - {analyte: Sodium, result: 139, units: mmol/L, isAbnormal: false}
      - {analyte: Potassium, result: 4.2, units: mmol/L, isAbnormal: false}
