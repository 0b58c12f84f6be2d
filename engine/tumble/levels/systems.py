"""A level's `systems` file: the components and systems in it, and its faults."""

import inspect
import linecache
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tumble.core.component import Kind, is_component, kind_of
from tumble.core.errors import Fault, LevelError, Place
from tumble.core.schedule import is_system
from tumble.gameplay.builtin import COMPONENTS, KINDS
from tumble.levels import modules
from tumble.levels.checker import Checker
from tumble.levels.disk import shown
from tumble.levels.entities import ENTITY_KEYS
from tumble.levels.faults import refuse
from tumble.levels.forms import forms_of
from tumble.levels.nodes import Node
from tumble.levels.report import own_frames

_RESERVED = {*ENTITY_KEYS, *(kind_of(cls).key for cls in (*COMPONENTS["Place"], *COMPONENTS["Physics"]))}
"""A game's own component takes the place of any other built-in one, so that a new one breaks no game."""


@dataclass
class Code:
    kinds: dict[str, Kind] = field(default_factory=lambda: dict(KINDS))
    systems: list[Callable[..., Any]] = field(default_factory=list)


def read_systems(path: Path, node: Node, checker: Checker) -> Code:
    """Runs the file. Raises LevelError."""

    def fault(file: Path, line: int, message: str, column: int = 0) -> Fault:
        linecache.checkcache(str(file))
        source = linecache.getline(str(file), line).rstrip()
        column = column or len(source) - len(source.lstrip()) + 1
        return Fault(Place(shown(file, node.place.file), line, column if line else 0), message, source)

    if path.suffix != ".py":
        refuse(node.place, "`systems` names a Python file, whose name ends in .py.")
    try:
        module = modules.module_for(path)
    except SyntaxError as error:
        file, message = Path(error.filename or path), f"{type(error).__name__}: {error.msg}"
        raise LevelError(fault(file, error.lineno or 0, message, error.offset or 0)) from None
    except (Exception, SystemExit) as error:
        last = next(reversed(own_frames(error)), None)
        file, line = (Path(last.filename), last.lineno or 0) if last else (path, 0)
        raise LevelError(fault(file, line, traceback.format_exception_only(error)[0].strip())) from error
    finally:
        checker.files.update(dict.fromkeys([*modules.asked, *modules.sources(path)]))

    code, faults = Code(), []
    found = {id(value): value for value in vars(module).values() if is_component(value) or is_system(value)}
    own = [value for value in found.values() if not str(getattr(value, "__module__", "")).startswith("tumble.")]
    for value in own:
        if problem := _add_system(value, code) if is_system(value) else _add_component(value, code):
            faults.append(fault(path, _line_of(value), problem))
    if not own:
        cure = "Write `@system` above each function of the world, and `@component` above each class."
        faults.append(fault(path, 0, f"this file has no systems or components. {cure}"))
    if faults:
        raise LevelError(*faults)
    return code


def _add_system(system: Any, code: Code) -> str | None:
    is_class = isinstance(system, type)
    if is_class and not hasattr(system, "process"):
        return f"{system.__name__} is not a system. Write a function of the world, or an esper.Processor."
    try:
        inspect.signature(system).bind(*(() if is_class else (None,)))
    except TypeError:
        if is_class:
            return f"the level makes {system.__name__} with no arguments. Give each one a default."
        return f"a system is passed only the world. Write `def {system.__name__}(world):`."
    code.systems.append(system)
    return None


def _add_component(cls: type, code: Code) -> str | None:
    kind = kind_of(cls)
    if kind.key in _RESERVED or code.kinds.get(kind.key) not in (None, KINDS.get(kind.key)):
        return f"{cls.__name__} would be `{kind.key}` in a level, and that key is taken. Rename the class."
    try:
        forms_of(kind)
        kind.adapter.rebuild()
    except Exception as error:
        return f"the type of a field of {cls.__name__} cannot be read: {str(error).splitlines()[0]}"
    code.kinds[kind.key] = kind
    return None


def _line_of(value: Any) -> int:
    try:
        return inspect.getsourcelines(value)[1]
    except (OSError, TypeError):
        return 0
