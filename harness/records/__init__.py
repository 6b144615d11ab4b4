"""The frozen types that every other part shares."""
