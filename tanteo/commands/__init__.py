"""One module per command, each with a Click command of the same name."""
