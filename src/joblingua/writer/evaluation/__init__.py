"""Score every writer on the same dev and test lines."""
