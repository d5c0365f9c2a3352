"""A function for each command, from a path, a DataFrame or dicts to a DataFrame."""
