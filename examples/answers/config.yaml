# Shared by every step of the pipeline. Veracade reads the settings that it knows, in any section.
retrieval:
  top_k: 5
verification:
  require_citations: true
  max_ungrounded_claims: 0
confidence:
  medium_threshold: 0.5
  high_threshold: 0.8
