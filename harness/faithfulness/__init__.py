"""An answer and its passages in, a ledger out. Usable alone."""
