"""English, French and Italian ads to German."""
