"""From cards to hands and seats, and advice on a photo."""
