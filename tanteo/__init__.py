"""Tanteo: a referee and tally for Chinchón and Cha-Ching."""
