"""Names what a Python program does that a page cannot."""

import ast
from collections.abc import Iterator

from tumble.core.errors import Fault, Place
from tumble.export.python_files import PythonFile, parse

_CURE = "Play one world, and go from level to level with `goto`, or export to the desktop."


def _names_of_play(file: PythonFile) -> set[str]:
    ours = [each for each in file.imports if each.module.partition(".")[0] == "tumble"]
    bare = {"play", "play.play"} if any({"play", "*"} & {*each.names} for each in ours) else set()
    return {"tumble.play", "tumble.window.play.play", *bare}


def play_faults(file: PythonFile) -> Iterator[Fault]:
    """In a browser `play` never returns, so nothing can be played after it."""
    names, tree = _names_of_play(file), parse(file.path)

    def plays(node: ast.AST) -> list[ast.Call]:
        inner = (part for part in ast.walk(node) if isinstance(part, ast.Call))
        return [] if isinstance(node, ast.FunctionDef) else [call for call in inner if ast.unparse(call.func) in names]

    for node in ast.walk(tree):
        body = getattr(node, "body", None)
        calls = [found[0] for found in map(plays, body if isinstance(body, list) else ()) if found]
        for call in calls[:1] if isinstance(node, ast.For | ast.While) else calls[1:2]:
            place = Place(file.path, call.lineno, call.col_offset + 1)
            yield Fault(place, f"in a browser `play` never returns, so it cannot be called a second time. {_CURE}")
