"""Buttons, text input, dragging and dialogue."""
