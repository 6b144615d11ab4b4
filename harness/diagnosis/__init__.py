"""What is wrong with an answer, and why. Pure: a function that lacks a verdict or a sample raises a request for it."""
