basic:
  generator:
    model: openai/gpt-4o-mini
    api_base: null
    api_key_env: null
    headers: {}
    temperature: 0.0
    max_tokens: null
    reasoning_effort: null
    concurrency: 16
    requests_per_minute: null
    tokens_per_minute: null
    timeout: 120.0
    retries: 7
    input_price: null
    output_price: null
    function: null
    url: null
    top_p: null
    seed: null
    stop: null
  prompt:
    system: Answer the question using the sources.
    user: 'Sources:

      {context}


      Question: {query}'
    passage: '[{label}] {text}'
  judge:
    model: null
    api_base: null
    api_key_env: null
    headers: {}
    temperature: null
    max_tokens: null
    reasoning_effort: null
    concurrency: 16
    requests_per_minute: null
    tokens_per_minute: null
    timeout: 120.0
    retries: 7
    input_price: null
    output_price: null
    kind: tests.doubles:WordJudge
    repeats: 1
    batch: 8
    window: 12000
    multilingual: false
  variants:
    kinds:
    - gold
    - distractor
    distractors: 2
    writer:
      model: null
      api_base: null
      api_key_env: null
      headers: {}
      temperature: null
      max_tokens: null
      reasoning_effort: null
      concurrency: 16
      requests_per_minute: null
      tokens_per_minute: null
      timeout: 120.0
      retries: 7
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
    slices: []
    known_faults: allow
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
strict:
  generator:
    model: openai/gpt-4o-mini
    api_base: null
    api_key_env: null
    headers: {}
    temperature: 0.0
    max_tokens: null
    reasoning_effort: null
    concurrency: 16
    requests_per_minute: null
    tokens_per_minute: null
    timeout: 120.0
    retries: 7
    input_price: null
    output_price: null
    function: null
    url: null
    top_p: null
    seed: null
    stop: null
  prompt:
    system: Answer only with facts that the sources state. Keep their numbers, conditions
      and exceptions exactly, and do not apply what a source says about one subject
      to another. If the sources answer only part of the question, answer that part
      and say what is missing. If they do not answer it, say that the sources do not
      say. If sources disagree, use the current one, or say that they disagree.
    user: 'Sources:

      {context}


      Question: {query}'
    passage: '[{label}] {text}'
  judge:
    model: null
    api_base: null
    api_key_env: null
    headers: {}
    temperature: null
    max_tokens: null
    reasoning_effort: null
    concurrency: 16
    requests_per_minute: null
    tokens_per_minute: null
    timeout: 120.0
    retries: 7
    input_price: null
    output_price: null
    kind: tests.doubles:WordJudge
    repeats: 1
    batch: 8
    window: 12000
    multilingual: false
  variants:
    kinds:
    - gold
    - distractor
    distractors: 2
    writer:
      model: null
      api_base: null
      api_key_env: null
      headers: {}
      temperature: null
      max_tokens: null
      reasoning_effort: null
      concurrency: 16
      requests_per_minute: null
      tokens_per_minute: null
      timeout: 120.0
      retries: 7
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
    slices: []
    known_faults: allow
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
