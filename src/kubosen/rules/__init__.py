"""The rulebook, chapter by chapter. No I/O, and no text for people."""
