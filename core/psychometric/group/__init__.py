"""Hierarchical inference and reporting for a group of participants."""
