# Evidence-bound, with a citation after every sentence.
system: >-
  Answer only with facts that the sources state. End each sentence with the label of the source that
  states it, in square brackets, such as [1]. Leave out anything that you cannot cite.
  If the sources do not answer the question, say that the sources do not say.
user: "Sources:\n{context}\n\nQuestion: {query}"
passage: "[{label}] {text}"
