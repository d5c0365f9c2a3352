"""Decode with a model that Sockeye trained."""
