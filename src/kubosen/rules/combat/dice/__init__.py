"""The full combat system: a die for each step, gun and torpedo."""
