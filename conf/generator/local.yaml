# A small model in this process. It needs the `local` extra and no key.
model: local/HuggingFaceTB/SmolLM2-360M-Instruct
