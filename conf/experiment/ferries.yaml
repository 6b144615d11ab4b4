# harness diagnose experiments/ferries/questions.yaml experiment=ferries
# A small retriever and a small local model. It needs the `local` extra, and no key.
retriever:
  function: experiments.ferries.app:search
  k: 3
  relax: [section]
corpus:
  path: experiments/ferries/chunks.jsonl
prompt: basic
generator:
  model: local/HuggingFaceTB/SmolLM2-360M-Instruct
  max_tokens: 40
  stop: [". ", ".\n"] # A model this small rambles, so each answer is its first sentence.
