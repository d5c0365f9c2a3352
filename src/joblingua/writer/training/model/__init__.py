"""Fine-tune a T5-family model on prompts and lines, and sample from it. Knows nothing of vacancies."""
