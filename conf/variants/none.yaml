# Replay alone, and whatever a diagnosis goes on to need.
kinds: []
