"""When the fog lifts: the replay and the after-action report of a finished game."""
