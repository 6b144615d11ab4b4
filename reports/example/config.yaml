generator:
  api_key_env: null
  headers: {}
  thinking_budget: null
  num_ctx: null
  concurrency: 16
  requests_per_minute: null
  timeout: 120.0
  retries: 7
  model: null
  api_base: null
  temperature: null
  max_tokens: null
  reasoning_effort: null
  tokens_per_minute: null
  input_price: null
  output_price: null
  function: null
  url: null
  top_p: null
  seed: null
  stop: null
prompt: null
judge:
  api_key_env: null
  headers: {}
  thinking_budget: null
  num_ctx: null
  concurrency: 16
  requests_per_minute: null
  timeout: 120.0
  retries: 7
  model: null
  api_base: null
  temperature: null
  max_tokens: null
  reasoning_effort: null
  tokens_per_minute: null
  input_price: null
  output_price: null
  kind: local
  repeats: 1
  batch: 8
  window: 12000
  multilingual: false
  citation_pattern: null
variants:
  kinds:
  - gold
  - removal
  - contradiction
  - distractor
  - citation_swap
  distractors: 2
  writer:
    api_key_env: null
    headers: {}
    thinking_budget: null
    num_ctx: null
    concurrency: 16
    requests_per_minute: null
    timeout: 120.0
    retries: 7
    model: null
    api_base: null
    temperature: null
    max_tokens: null
    reasoning_effort: null
    tokens_per_minute: null
    input_price: null
    output_price: null
sampling:
  repeats: 1
  max_answers: 120
  seed: 0
policy:
  on_missing_evidence:
  - partial
  - clarify
  - escalate
  - abstain
retriever:
  api_key_env: null
  headers: {}
  thinking_budget: null
  num_ctx: null
  concurrency: 16
  requests_per_minute: null
  timeout: 30.0
  retries: 7
  function: null
  url: null
  cases: null
  k: null
  depth: null
  relax: []
corpus:
  path: null
risk:
  rules: []
gates:
  tolerance:
    required_facts: 0.0
    correctness: 0.05
    unsupported_high: 0.0
    unsupported_medium: 0.02
    unsupported_low: 0.1
    contradiction: 0.0
    citations: 0.05
    abstention: 0.05
    missing_evidence: 0.0
    relevance: 0.05
    freshness: 0.0
    access: 0.0
    uncited: null
    refusals: 0.5
    removal_handling: null
    conflict_handling: null
    distractor_resistance: null
    context_recall: null
  slices: []
  known_faults: allow
  subset: false
  resolved: []
redact:
  patterns: []
cache:
  dir: null
budget:
  max_cost: null
  max_calls: null
executor:
  kind: local
  address: auto
  workers: null
  gpus: 0.0
