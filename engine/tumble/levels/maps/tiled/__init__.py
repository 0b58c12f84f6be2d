"""Maps from the Tiled editor, as XML or JSON."""
