"""Outcomes in, hypotheses or the run needed next out. Pure: no model is called here."""
