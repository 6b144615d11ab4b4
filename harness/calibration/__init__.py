"""Measures a judge against known labels: a user's reviews, or the built-in exam."""
