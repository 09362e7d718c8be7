"""Combat by results tables: one die for a stage, read in the column of its strength."""
