"""Records of measured variants, and tables made from them."""
