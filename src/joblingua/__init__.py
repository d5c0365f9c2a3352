"""Write and translate job ads across languages, and show that the facts survive."""
