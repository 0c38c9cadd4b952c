"""Games as they are played: a library with no Flask and no words, which gives typed values and reasons."""
