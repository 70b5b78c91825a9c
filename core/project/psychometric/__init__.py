"""Edits of a study."""
