"""The networks and the recipe that trains them. Run `python -m models.train` from a checkout."""
