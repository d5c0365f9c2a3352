"""Train with Sockeye."""
