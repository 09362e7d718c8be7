"""The playtest report: one page that tells a designer what a batch shows."""
