"""Bibliographic records and their labels."""
