- name: lab-tab-separated
  source: "RIVERSIDE PATHOLOGY\nPatient Name:\tOyelaran, Grace\tPatient ID:\tP-558120\nDate of Birth:\t14-Feb-1957\tGender:\tFemale\nReferring Doctor:\tDr. Simon Achterberg\tAccession #:\t26-118842\nReceived:\t03-Jul-2026\tReport Status:\tFinal\n\nInvestigation\tObserved Value\tUnit\tBiological Ref. Interval\nCreatinine\t1.4\tmg/dL\t0.6 - 1.1\nUrea\t46\tmg/dL\t15 - 40\neGFR\t41\tmL/min\t> 60\nCalcium\t9.3\tmg/dL\t8.5 - 10.2\n\nInterpretation: Findings suggest reduced kidney function.\n"
  data:
    laboratory: Riverside Pathology
    patient: {first_name: Grace, last_name: Oyelaran, id: P-558120, birth_date: "1957-02-14", sex: F}
    referring_physician: Dr. Simon Achterberg
    accession_number: 26-118842
    received_date: "2026-07-03"
    status: final
    observations:
      - {name: Creatinine, value: 1.4, unit: mg/dL, normal_range: 0.6 - 1.1}
      - {name: Urea, value: 46, unit: mg/dL, normal_range: 15 - 40}
      - {name: eGFR, value: 41, unit: mL/min, normal_range: "> 60"}
      - {name: Calcium, value: 9.3, unit: mg/dL, normal_range: 8.5 - 10.2}
    interpretation: Findings suggest reduced kidney function.
- name: lab-urinalysis
  source: |
    Urinalysis and culture

    PATIENT
    Name: Theo Brannigan
    Age: 34 years
    Weight: 81 kg

    SPECIMEN
    Type: Midstream urine
    Collected: 2026-01-27 08:15

    Colour: Amber
    pH: 6.5
    Specific gravity: 1.024
    Protein: Negative
    Nitrites: Positive
    Leukocytes: Trace

    Culture grew Escherichia coli.

    Antibiotic       Susceptibility
    --------------   --------------
    Amoxicillin      Resistant
    Nitrofurantoin   Sensitive
    Trimethoprim     Intermediate

    Critical result phoned?  [ ] Yes  [X] No
  data:
    patient: {name: Theo Brannigan, age: 34, weight_kg: 81}
    specimen: {type: Midstream urine, collection_date: "2026-01-27"}
    urinalysis: {color: amber, ph: 6.5, specific_gravity: 1.024, protein: negative, nitrites: positive, leukocytes: trace}
    organism: Escherichia coli
    sensitivities:
      - {antibiotic: Amoxicillin, result: resistant}
      - {antibiotic: Nitrofurantoin, result: sensitive}
      - {antibiotic: Trimethoprim, result: intermediate}
    critical_result_phoned: false
