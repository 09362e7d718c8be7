"""Standing orders: which steps a player is asked about, and what is done in the others."""
