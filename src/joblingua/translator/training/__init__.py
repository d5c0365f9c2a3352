"""Train, adapt and export the translator."""
