"""Read a vacancy from the cells of a table, as people type them."""
