query_id: q-001
question: How many days of annual leave do I currently get, and can I carry any over?
as_of: 2026-03-02
