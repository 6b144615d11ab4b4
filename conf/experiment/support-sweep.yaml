# harness sweep experiments/support-sweep/cases.yaml experiment=support-sweep
# Two small local models by two prompts. It needs the `local` extra, and no key.
generator:
  max_tokens: 80
  stop: [". ", ".\n"] # Models this small ramble, so each answer is its first sentence.
sampling:
  max_answers: 24
sweep:
  generator.model: [local/HuggingFaceTB/SmolLM2-135M-Instruct, local/HuggingFaceTB/SmolLM2-360M-Instruct]
  prompt: [basic, strict]
