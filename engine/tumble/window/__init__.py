"""Draws a World and feeds it input.

`app` is the game as a player meets it, and `desktop` puts that in a pyglet window. `shot` makes pictures with no
window. `menus`, `inspector`, `reload` and `saves` are overlays on the app.
"""
