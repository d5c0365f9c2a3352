"""Languages, amounts, cleaning, masking, truecasing and segmenting."""
