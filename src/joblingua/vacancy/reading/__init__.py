"""Read what a text states about a vacancy."""
