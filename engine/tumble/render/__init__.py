"""Turns a world into quads, with no GL. Start at `scene`."""
