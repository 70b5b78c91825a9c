"""Edits of a retrieval project."""
