"""Results computed from a study."""
