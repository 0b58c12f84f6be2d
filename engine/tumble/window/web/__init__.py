"""The window in a browser. These modules run in Pyodide, and call the JavaScript in `page/` as `tumble_page`.

`start` runs the game, and `host` gives its App the page's events. The page decides nothing about a game: it draws
the quads, decodes the files and plays the voices that it is given.
"""
