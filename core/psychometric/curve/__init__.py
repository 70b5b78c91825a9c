"""Inference, diagnostics and reporting for a single psychometric curve."""
