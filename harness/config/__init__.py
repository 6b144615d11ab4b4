"""Hydra composition into validated settings."""
