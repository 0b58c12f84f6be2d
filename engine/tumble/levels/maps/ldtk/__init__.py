"""Maps from the LDtk editor."""
