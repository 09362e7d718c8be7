"""Telling a player by mail or webhook that it is his move."""
