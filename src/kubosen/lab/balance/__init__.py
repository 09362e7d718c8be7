"""Whether a battle is a good game: its par, its cheap tricks, and its faults of design."""
