"""The judge that runs on this machine, with no key."""
