"""Results, figures, records and reports as files."""
