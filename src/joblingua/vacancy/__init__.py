"""A vacancy's fields: read from cells, read from text, and compared."""
