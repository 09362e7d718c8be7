"""Opponents. Each gets only its side's view and log."""
