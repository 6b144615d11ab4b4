# The retriever found the right passage, but it did not fit the budget. With no answer here, one is generated.
id: unpacked-passage
query: How long are backups kept?
context:
  - {id: ops-1, text: Backups run every night.}
  - {id: ops-4, text: The status page lists planned maintenance.}
retrieved:
  - {id: ops-2, text: Backups are kept for 35 days.}
reference: Backups are kept for 35 days.
prompt:
  system: Answer in one short sentence, using the sources.
model: {name: local/HuggingFaceTB/SmolLM2-360M-Instruct, temperature: 0, max_tokens: 60}
