# The answer is the one that this model gives, with greedy decoding. The review is model-labelled.
id: parental-leave
query: How much parental leave do I get?
context:
  - id: payroll-3
    text: Payslips are sent on the last working day of the month.
  - id: hr-7
    text: New parents can take 16 weeks off on full pay.
  - id: hr-12
    text: You get 25 days of annual leave. Requests go to your line manager.
gold:
  - id: hr-7
    text: New parents can take 16 weeks off on full pay.
reference: You get 16 weeks of parental leave.
prompt:
  system: Answer in one short sentence, using the sources.
  user: "Sources:\n{context}\n\nQuestion: {query}"
  passage: "[{label}] {text}"
model: {name: local/HuggingFaceTB/SmolLM2-360M-Instruct, temperature: 0, max_tokens: 60}
answer: You get 16 weeks of parental leave on the last working day of the month.
review:
  claims:
    - {text: You get 16 weeks of parental leave, verdict: supported}
    - {text: on the last working day of the month, verdict: not_found}
