"""Making the map of any sea from the world's coastline."""
