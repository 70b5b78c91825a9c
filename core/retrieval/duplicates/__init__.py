"""Detect duplicate records, and combine them without loss."""
