"""Results computed from a project, through one cache."""
