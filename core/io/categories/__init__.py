"""Import category tables."""
