"""Chapter 14: battles in a row, each made from the results of those before it."""
