# No fault of any kind, under perturbation too, whatever the baseline has.
known_faults: fail
tolerance:
  correctness: 0
  unsupported_medium: 0
  unsupported_low: 0
  citations: 0
  abstention: 0
  relevance: 0
  removal_handling: 0
  conflict_handling: 0
  distractor_resistance: 0
