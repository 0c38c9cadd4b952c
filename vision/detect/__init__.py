"""From pixels to cards: the locator, the reader, and corners joined into cards."""
