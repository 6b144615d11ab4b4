# Settings for every harness command run from the folder above this one.
# They win over the built-in ones. An experiment and the command line win over them.

# defaults:
#   - judge: llm # local, the default, needs no key

# judge:
#   model: openai/gpt-4o-mini

# generator:
#   model: openai/my-model # replaces each case's own model
#   api_base: http://localhost:8000/v1
#   api_key_env: MY_API_KEY # the name of a variable, never the key

# prompt: strict # a built-in name or a file; replaces each case's own prompt

# retriever:
#   function: app:search # (query, k, filters), or a LangChain or LlamaIndex retriever

# corpus:
#   path: corpus # your chunks, or documents, to search for a missing fact

# budget:
#   max_cost: 5 # dollars
