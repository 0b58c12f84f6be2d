"""What to draw and hear, as plain data. Nothing here needs a display."""
