"""Files that say where the frames of an image are, and how they play."""
