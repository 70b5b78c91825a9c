"""Convert figure descriptions to positioned shapes. The screen and file exports share this layout."""
