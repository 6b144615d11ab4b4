"""Finds the phrase of an answer that is wrong, and its rival: the right value in a note or a reference."""
