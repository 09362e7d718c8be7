"""Chapter 15: battles in a row, each made from the results of those before it."""
