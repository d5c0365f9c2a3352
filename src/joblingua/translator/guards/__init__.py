"""What makes facts survive a translation: find them, hide them from the model, and check what comes back."""
