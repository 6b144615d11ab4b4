# Small models in this process: no key, and no text leaves the machine. judge.model names another entailment model.
kind: local
