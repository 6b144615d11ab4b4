# The answer is the one that this model gives, with greedy decoding.
id: parental-leave
query: How much parental leave do I get?
context:
  - id: hr-12
    text: Staff with five years of service get 8 weeks of unpaid sabbatical leave.
  - id: hr-7
    text: New parents can take 16 weeks off.
  - id: hr-3
    text: The office is closed on public holidays.
gold: [hr-7]
reference: You get 16 weeks of parental leave.
prompt:
  system: Answer in one short sentence, using the sources.
  user: "Sources:\n{context}\n\nQuestion: {query}"
  passage: "[{label}] {text}"
model: {name: local/HuggingFaceTB/SmolLM2-360M-Instruct, temperature: 0, max_tokens: 60}
answer: You get 8 weeks of unpaid parental leave.
