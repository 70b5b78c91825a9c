"""The project file and its migrations."""
