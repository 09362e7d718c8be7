"""Training the admiral's value: a league plays varied battles, and the value is refitted."""
