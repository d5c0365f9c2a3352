"""Users' files to tables and back. Knows nothing of models."""
