"""Scores for text and for labels, and their uncertainty."""
