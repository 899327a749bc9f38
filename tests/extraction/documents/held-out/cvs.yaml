- name: cv-dates-right
  source: |
    Marcus Delacroix
    418 Peachtree Court, Atlanta, GA 30308
    (404) 555-0167 • m.delacroix@example.com • linkedin.com/in/mdelacroix

    PROFESSIONAL EXPERIENCE

    Northgate Logistics, Atlanta, GA                          Jun 2020 - Present
    Operations Supervisor
      - Cut dock turnaround by 18%
      - Scheduled 45 staff across three shifts

    Bell & Sons Wholesale, Macon, GA                          Feb 2016 - May 2020
    Inventory Coordinator
      - Introduced cycle counting

    EDUCATION

    Georgia State University                                  2015
    B.S. in Supply Chain Management
    GPA: 3.6

    CERTIFICATIONS
    - Six Sigma Green Belt
    - OSHA 30
  data:
    candidate: {name: Marcus Delacroix, phone: "4045550167", email: m.delacroix@example.com, linkedin_url: "https://linkedin.com/in/mdelacroix", city: Atlanta}
    employment:
      - {organization: Northgate Logistics, role: Operations Supervisor, city: Atlanta, from: 2020-06, is_current: true}
      - {organization: Bell & Sons Wholesale, role: Inventory Coordinator, city: Macon, from: 2016-02, to: 2020-05, is_current: false}
    education:
      - {institution: Georgia State University, degree: B.S., major: Supply Chain Management, graduation_year: 2015, gpa: 3.6}
    certifications: [Six Sigma Green Belt, OSHA 30]
- name: cv-academic
  source: |
    Dr Hana Kovářová
    Email: hana.kovarova@example.edu
    ORCID: 0000-0002-4417-9920

    Employment
    ----------
    2023–present   Senior Lecturer, University of Otago
    2019–2023      Research Fellow, Max Planck Institute for Chemistry

    Education
    ---------
    2019   PhD in Atmospheric Science, Charles University
    2014   MSc in Physics, Masaryk University

    Skills
    ------
    Programming: Fortran, Julia
    Instruments: lidar, mass spectrometry
  data:
    name: Hana Kovářová
    email: hana.kovarova@example.edu
    orcid: 0000-0002-4417-9920
    appointments:
      - {title: Senior Lecturer, institution: University of Otago, start_year: 2023, end_year: null}
      - {title: Research Fellow, institution: Max Planck Institute for Chemistry, start_year: 2019, end_year: 2023}
    degrees:
      - {degree: PhD, field: Atmospheric Science, university: Charles University, year: 2019}
      - {degree: MSc, field: Physics, university: Masaryk University, year: 2014}
    skills: [Fortran, Julia, lidar, mass spectrometry]
