"""Train the paper's model, and the slot model that writes a phrase book."""
