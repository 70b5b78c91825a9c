"""Everything that Kakushin computes, reads and writes. Nothing here imports Qt."""

__version__ = "0.3.0"
