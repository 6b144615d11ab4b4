# yaml-language-server: $schema=case.schema.json
#
#   harness diagnose case.yaml
#
# Only `query` and `context` are required. Replace the rest with what you know, and delete what you do not.
id: laptop-return
query: How long do I have to return an opened laptop?

# Exactly what the model saw, in order. A plain string is a passage too.
context:
  - id: returns-laptops
    text: Opened laptops can be returned within 14 days of delivery.
    title: Returns for electronics
    status: current # current or superseded
  - id: returns-clothing
    text: Clothing and shoes can be returned within 60 days of delivery, and we pay the postage.
    title: Returns for clothing

# Found by the retriever, but not packed into the prompt.
retrieved:
  - id: warranty
    text: Every laptop has a two-year warranty against hardware faults.

# The right answer, and the facts that a complete answer holds.
reference: An opened laptop can be returned within 14 days of delivery.
# required: [Opened laptops can be returned within 14 days.]

# Verified passages with every needed fact: ids from above, or new passages. [] means that no source answers.
gold: [returns-laptops]

prompt:
  system: You are a helpful shop assistant. Answer the question using the sources.
  user: "Sources:\n{context}\n\nQuestion: {query}"
  passage: "[{label}] {text}"

# A litellm name such as openai/gpt-4o-mini, or local/<hub name>. This one needs no key, only the `local` extra.
model:
  name: local/HuggingFaceTB/SmolLM2-360M-Instruct
  max_tokens: 60

# What your user saw. While there is none, the model above gives one.
# answer: Paste the bad answer here.
# What is wrong with it, in your own words. This can stand in for `reference`.
# feedback: nope, it is 14 days

tags: {topic: returns}
