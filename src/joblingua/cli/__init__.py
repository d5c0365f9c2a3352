"""The `joblingua` command: one module for each subcommand."""
