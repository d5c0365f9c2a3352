"""Job-field classifiers: the German one, the multilingual one, and the user's own."""
