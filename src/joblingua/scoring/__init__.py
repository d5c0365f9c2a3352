"""Scores for text and for labels."""
