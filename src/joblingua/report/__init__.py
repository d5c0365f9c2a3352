"""Records of measured variants, their comparison, and the page and the model cards made from them."""
