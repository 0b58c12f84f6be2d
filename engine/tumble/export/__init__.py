"""Turns a game into something for players who have no Tumble.

`game` checks a game and gathers its files. `web` or `desktop` builds it in a folder that `output` puts in place.
"""
