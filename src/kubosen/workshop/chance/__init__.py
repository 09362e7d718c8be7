"""A chance battle: a fresh, fair encounter from a seed, a map and a size."""
