"""On-screen rendering of figures."""
