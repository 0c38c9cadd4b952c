"""The one validator: whatever a person or a program wrote comes back typed, or is refused by name."""
