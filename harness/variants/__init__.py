"""A case in, a proposed change to what the model is given out. Pure: no model is called here."""
