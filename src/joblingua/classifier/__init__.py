"""The German job-field classifier."""
