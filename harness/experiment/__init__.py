"""Verifies and runs variants, and stores the run."""
