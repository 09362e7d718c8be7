"""One game: pending orders, history, and playing a bot."""
