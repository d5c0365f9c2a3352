"""A vacancy's fields to its salary, hours, contract and location lines."""
