"""A case in, a proposed change to its context out. Pure: no model is called here."""
