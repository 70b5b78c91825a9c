"""Main window, menus and file operations."""
