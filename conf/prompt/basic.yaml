# What most applications start with: no rule on evidence, gaps or citations.
system: Answer the question using the sources.
user: "Sources:\n{context}\n\nQuestion: {query}"
passage: "[{label}] {text}"
