passages:
  - id: handbook-4
    date: 2024-01-15
    text: >-
      Full-time staff get 25 days of annual leave. Up to 5 days may be carried over
      if a line manager agrees.
  - id: faq-12
    date: 2025-11-03
    text: Leave is booked through the staff portal.
