"""Errors, translation, progress, limits, and parsing and formatting of numbers."""
