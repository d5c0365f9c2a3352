"""Score translations by their job field, their facts and their terms."""
