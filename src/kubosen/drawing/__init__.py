"""Shapes and colours that the page, the reports and the kit share."""
