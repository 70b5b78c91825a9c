"""Components of the table import dialog."""
