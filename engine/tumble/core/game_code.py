"""What can be told of a game's Python by reading it, so that a slip is not reported where there is none."""

import ast
import linecache
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

_LOOKUPS = {
    *("tagged", "count", "touches", "contacts", "destroy", "hurt", "flash", "clicked", "hovered", "matches"),
    *("columns", "nearest", "at_point", "in_box", "raycast", "under", "change", "emit"),
}
_NAMING = ("tag", "name")


def tree_of(file: str | Path) -> ast.Module:
    """Empty if it cannot be read."""
    linecache.checkcache(str(file))
    return _parsed("".join(linecache.getlines(str(file))))


@lru_cache(maxsize=16)
def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def called(node: ast.AST | None) -> str:
    """The last name of the function, if the node is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "attr", getattr(function, "id", "")))


def _texts(nodes: Iterable[ast.AST]) -> Iterator[tuple[ast.AST, str]]:
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield part, part.value


def _values_for(node: ast.AST, *keys: str) -> list[ast.expr]:
    """Of a call's keywords, or of a dict."""
    if isinstance(node, ast.Dict):
        return [v for key, v in zip(node.keys, node.values, strict=True) if getattr(key, "value", None) in keys]
    return [each.value for each in node.keywords if each.arg in keys] if isinstance(node, ast.Call) else []


class GameCode:
    def __init__(self, files: Iterable[Path]) -> None:
        self._nodes = [node for file in set(files) if file.suffix == ".py" for node in ast.walk(tree_of(file))]

    def names_given(self) -> set[str]:
        """The names and tags that it plainly gives to entities."""
        values = [value for node in self._nodes for value in _values_for(node, *_NAMING)]
        return {text for _, text in _texts([*values, *(node for node in self._nodes if called(node) == "Tag")])}

    def may_give(self, word: str) -> bool:
        """Whether the word is written anywhere but where a name or tag is looked up."""
        asking: list[ast.AST] = []
        for node in self._nodes:
            if isinstance(node, ast.Call) and called(node) in _LOOKUPS:
                asking += node.args
            elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
                asking.append(node.left)
            asking += [node] if _values_for(node, "when") else _values_for(node, "follow", "who", "aim")
        asked = {node for node, _ in _texts(asking)}
        written = (node for node in self._nodes if isinstance(node, ast.Constant) and node.value == word)
        return word in self.names_given() or any(node not in asked for node in written)

    def may_add(self, keys: Iterable[str]) -> bool:
        """Whether it may give a component with one of these keys to an entity that has already been spawned."""
        spawned = {id(part) for node in self._nodes if called(node) == "spawn" for part in ast.iter_child_nodes(node)}
        words = set()
        for node in self._nodes:
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                words.add(node.attr)
            elif isinstance(node, ast.Call) and id(node) not in spawned:
                words.add(called(node).lower())
                words.update(str(each.arg) for each in node.keywords if called(node) == "change")
            words.update(text for _, text in _texts(_values_for(node, "change")))
        return any(key in words or key.replace("_", "") in words for key in keys)

    def plays(self) -> bool:
        """Whether it calls the `play` that opens a window, and not only a world's, which makes a sound."""
        imports = (node for node in self._nodes if isinstance(node, ast.Import))
        owners = {"tumble", "play", *(each.asname for node in imports for each in node.names if each.name == "tumble")}
        calls = (
            ast.unparse(node.func) for node in self._nodes if isinstance(node, ast.Call) and called(node) == "play"
        )
        return any(name.partition(".")[0] in owners for name in calls)

    def uses(self, name: str) -> bool:
        """Whether a function of this name is called or passed anywhere."""
        return any(name in (getattr(node, key, None) for key in ("id", "attr", "value")) for node in self._nodes)
