"""Turns a game into something for players who have no Tumble.

1. `game` checks a game and gathers its files. `reach` follows the `mentions` of files in its levels, data and Python,
   and `trial` starts it, to see that it works with only those.
2. `web` or `desktop` builds it in a folder. A desktop export runs `launcher`.
3. `output` puts that folder in place.
"""
