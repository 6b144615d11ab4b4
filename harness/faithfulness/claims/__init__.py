"""Cuts text into sentences, words and claims. No model is used."""
