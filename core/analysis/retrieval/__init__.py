"""Results computed from a retrieval project."""
