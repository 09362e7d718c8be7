"""What is worked out for a player from his own view: odds and standing orders."""
