"""Adds the cure to those of Python's own errors that the usual mistakes in a system raise."""

import ast
import dataclasses
import re
import traceback
from types import ModuleType

from tumble.core.entity import Entity
from tumble.core.errors import unknown
from tumble.core.game_code import called, tree_of

_KEYWORD = re.compile(r"(?:\S*\.)?(\w+)\.__init__\(\) got an unexpected keyword argument '(\w+)'")


def add_hint(error: BaseException) -> None:
    if (hint := _hint(error)) and hint not in getattr(error, "__notes__", ()):
        error.add_note(hint)


def _hint(error: BaseException) -> str | None:
    if isinstance(error, UnboundLocalError):
        return (
            "A function cannot change a variable from outside it. Keep the value in a var, which a restart resets: "
            'world.vars["lives"] -= 1. Or give the variable its first value above this line.'
        )
    if (
        isinstance(error, AttributeError)
        and isinstance(error.obj, list)
        and (hasattr(Entity, error.name or "") or _holds_entities(error.obj))
    ):
        return f"This is a list. Take its entities one at a time: `for entity in ...: entity.{error.name}`."
    if isinstance(error, TypeError) and (found := _KEYWORD.match(str(error))):
        return _field_meant(error, *found.groups())
    unpacking = isinstance(error, ValueError | TypeError) and "unpack" in str(error)
    if not (unpacking or (isinstance(error, AttributeError | TypeError) and "'tuple'" in str(error))):
        return None
    for frame, line in list(traceback.walk_tb(error.__traceback__))[-1:]:
        for node in ast.walk(tree_of(frame.f_code.co_filename)):
            if isinstance(node, ast.For) and node.lineno <= line <= (node.end_lineno or 0) and (fit := _fit(node)):
                return f"A query gives an entity and a tuple, which needs its brackets and a comma. Write `{fit}`."
    return None


def _holds_entities(items: list[object]) -> bool:
    return bool(items) and isinstance(items[0], Entity)


def _field_meant(error: TypeError, class_name: str, keyword: str) -> str | None:
    """The class is looked for as the line that raised could name it: alone, or in a module."""
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        names = {**frame.f_globals, **frame.f_locals}
        for space in (names, *(vars(value) for value in names.values() if isinstance(value, ModuleType))):
            if dataclasses.is_dataclass(cls := space.get(class_name)):
                return unknown(f"{class_name} field", keyword, [field.name for field in dataclasses.fields(cls)])
    return None


def _fit(loop: ast.For) -> str | None:
    """How a loop over a query should begin, if it does not."""
    if not (isinstance(query := loop.iter, ast.Call) and called(query) == "query"):
        return None
    match loop.target:
        case ast.Tuple([_, ast.Tuple(parts) | ast.List(parts)]) if len(parts) == len(query.args):
            return None
        case ast.Tuple([_, *parts]) if len(parts) == len(query.args):
            names = [ast.unparse(part) for part in parts]
        case _:
            names = [ast.unparse(part).rpartition(".")[2].lower() for part in query.args]
    return f"for entity, ({', '.join(names)}{',' * (len(names) == 1)}) in {ast.unparse(query)}:"
