"""Draws and synthesises every picture and sound of the bundled games: `python -m tools.art`."""
