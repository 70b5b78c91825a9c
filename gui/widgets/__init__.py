"""Controls and tables shared by both analysis tabs."""
