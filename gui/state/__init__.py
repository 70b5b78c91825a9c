"""Application state: the open document and the background workers."""
