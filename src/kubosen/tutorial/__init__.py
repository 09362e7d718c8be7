"""Teaching the game: the tutorial battle, its coach, and warnings before a plain mistake."""
