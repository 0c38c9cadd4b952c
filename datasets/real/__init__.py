"""Real photos, to train and to measure on."""
