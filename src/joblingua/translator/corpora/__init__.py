"""The ads and the parallel text that the translator is trained and scored on."""
