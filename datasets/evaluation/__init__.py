"""How accuracy is measured."""
