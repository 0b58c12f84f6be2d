"""A level's `map`: rows of symbols, or a file from Tiled or LDtk."""
