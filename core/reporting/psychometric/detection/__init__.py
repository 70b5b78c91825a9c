"""Text about signal detection."""
