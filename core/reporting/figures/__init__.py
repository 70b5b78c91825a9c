"""Figure descriptions built from results."""
