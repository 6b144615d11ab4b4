# The cheapest sweep that still changes the context.
kinds: [gold, distractor]
