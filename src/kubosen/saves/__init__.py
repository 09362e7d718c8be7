"""Saved games: one JSON file, or the same in pieces for a database."""
