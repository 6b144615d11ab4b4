"""Find out why a RAG answer was wrong."""
