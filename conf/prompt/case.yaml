# Each case keeps its own prompt.
{}
