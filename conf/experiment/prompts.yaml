# harness sweep CASES experiment=prompts
# Each case's own prompt against two of ours.
sweep:
  prompt: [case, strict, cited]
