"""Fighting recorded actions with the game's own combat code, and measuring the fit."""
