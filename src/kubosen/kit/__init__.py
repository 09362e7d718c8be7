"""The cardboard edition: a battle as a kit to print, cut out and play with no umpire."""
