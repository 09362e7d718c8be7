"""The playtest lab: batches of games between bots, and what they show."""
