"""Convert results to backend-independent figure descriptions, which matplotlib exports and the GUI draws."""
