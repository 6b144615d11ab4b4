# Each case is run on its own model.
{}
