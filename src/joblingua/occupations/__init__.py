"""Job titles to ISCO-08 and ESCO: the built-in coder, and the title memory of the route through German."""
