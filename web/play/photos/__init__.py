"""Photos and live frames: reading them, dealing their cards to hands, and learning from them."""
