"""Reads results and shows them. Decides nothing."""
