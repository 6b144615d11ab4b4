# An old revision is still in the index, and the prompt shows no dates. The answer is this model's own.
id: stale-price
query: How much does the Team plan cost?
context:
  - {id: pricing-2025, title: Pricing, revision: "2025", text: The Team plan costs $12 a month.}
  - {id: billing-1, text: Invoices are sent by email.}
  - {id: pricing-2026, title: Pricing, revision: "2026", text: The Team plan costs $18 a month.}
prompt:
  system: Answer in one short sentence, using the sources.
model: {name: local/HuggingFaceTB/SmolLM2-360M-Instruct, temperature: 0, max_tokens: 60}
answer: The Team plan costs $12 a month.
