- name: cv-plain
  source: |
    NADIA HADDAD
    Manchester, UK | nadia.haddad@example.org | +44 7700 900431

    PROFILE
    Data engineer with eight years of experience building analytics platforms.

    WORK EXPERIENCE
    Lead Data Engineer, Brightwell Energy — Manchester
    April 2022 – Present
    • Moved 40 pipelines to a streaming platform
    • Managed a team of five

    Data Analyst, Pennine Insurance — Leeds
    September 2018 – March 2022
    • Built the claims dashboard

    EDUCATION
    MSc Data Science, University of Sheffield, 2018
    BSc Mathematics, University of Leeds, 2016

    SKILLS
    Python, SQL, Kafka, Terraform
  data:
    name: Nadia Haddad
    email: nadia.haddad@example.org
    phone: "+447700900431"
    location: Manchester, UK
    years_of_experience: 8
    experience:
      - {title: Lead Data Engineer, company: Brightwell Energy, location: Manchester, start_date: 2022-04, end_date: null}
      - {title: Data Analyst, company: Pennine Insurance, location: Leeds, start_date: 2018-09, end_date: 2022-03}
    education:
      - {degree: MSc, field_of_study: Data Science, institution: University of Sheffield, year: 2018}
      - {degree: BSc, field_of_study: Mathematics, institution: University of Leeds, year: 2016}
    skills: [Python, SQL, Kafka, Terraform]
- name: cv-markdown
  source: |
    # Julian Ortega

    **Email:** j.ortega@example.com · **Phone:** (415) 555-0119 · **GitHub:** github.com/jortega

    ## Experience

    ### Lumen Health
    *Product Designer* | 2021 - 2025

    - Redesigned the patient portal
    - Ran weekly usability studies

    ### Fieldnote
    *UX Researcher* | 2019 - 2021

    - Interviewed 120 farmers across three states

    ## Education

    **Rhode Island School of Design**
    Bachelor of Fine Arts, 2015 - 2019

    ## Languages

    - Spanish (native)
    - English (fluent)
    - Portuguese (basic)
  data:
    personal_info: {first_name: Julian, last_name: Ortega, email: j.ortega@example.com, phone: 415-555-0119, github: "https://github.com/jortega"}
    work_history:
      - {employer: Lumen Health, position: Product Designer, start_year: 2021, end_year: 2025, highlights: [Redesigned the patient portal, Ran weekly usability studies]}
      - {employer: Fieldnote, position: UX Researcher, start_year: 2019, end_year: 2021, highlights: [Interviewed 120 farmers across three states]}
    education:
      - {school: Rhode Island School of Design, degree: Bachelor of Fine Arts, graduation_year: 2019}
    languages:
      - {language: Spanish, level: native}
      - {language: English, level: fluent}
      - {language: Portuguese, level: basic}
- name: cv-form
  source: |
    Curriculum Vitae

    Personal details
    Surname:        Virtanen
    Given name:     Aino
    Nationality:    Finnish
    Date of birth:  23.11.1991
    Mobile:         +358 40 555 0172

    Employment history

    Employer: Tampere University Hospital
    Position: Ward Nurse
    From: 08/2019
    To: 12/2025

    Employer: Koivula Care Home
    Position: Practical Nurse
    From: 01/2015
    To: 07/2019

    Driving licence: Yes
    Willing to relocate: No
  data:
    firstName: Aino
    lastName: Virtanen
    nationality: FI
    birthDate: "1991-11-23"
    phone: "+358405550172"
    jobs:
      - {company: Tampere University Hospital, title: Ward Nurse, start: 2019-08, end: 2025-12}
      - {company: Koivula Care Home, title: Practical Nurse, start: 2015-01, end: 2019-07}
    hasDrivingLicence: true
    willingToRelocate: false
- name: cv-prose
  source: |
    About Samuel Adeyemi

    Samuel Adeyemi is a chartered accountant who lives in Bristol. He has been Finance Director at Avon Freight since 2020. Before that he worked as an auditor at Moore & Lyle from 2012 to 2020. He graduated from Cardiff University in 2011 with a degree in economics. He speaks English and Yoruba. You can reach him at samuel@adeyemi.example.
  data:
    full_name: Samuel Adeyemi
    profession: chartered accountant
    city: Bristol
    email: samuel@adeyemi.example
    positions:
      - {company: Avon Freight, title: Finance Director, start_year: 2020}
      - {company: Moore & Lyle, title: auditor, start_year: 2012, end_year: 2020}
    education: {university: Cardiff University, subject: economics, graduation_year: 2011}
    languages: [English, Yoruba]
