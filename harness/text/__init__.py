"""Reads plain text for all the other parts: its words, sentences, language, values and citation markers."""
