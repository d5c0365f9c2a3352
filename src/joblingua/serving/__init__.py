"""Put a project's trained translator and classifier to work."""
