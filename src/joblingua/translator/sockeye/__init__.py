"""Everything that imports Sockeye."""
