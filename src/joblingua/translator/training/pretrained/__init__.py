"""Fine-tune transformers models."""
