"""The window on a desktop, through pyglet. Only `display` and `gamepads` can be imported before a window is open."""
