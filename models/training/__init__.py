"""The networks, their losses, and the steps of the recipe."""
