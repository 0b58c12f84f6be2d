"""The window on a desktop, through pyglet. Most of these modules need `display` to have opened a window first."""
