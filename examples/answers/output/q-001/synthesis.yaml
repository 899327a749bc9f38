answer: |
  Full-time staff get 25 days of annual leave [handbook-4]. You can carry over up to 5 days if your line
  manager agrees [handbook-4]. Leave is booked through the staff portal [handbook-4].
