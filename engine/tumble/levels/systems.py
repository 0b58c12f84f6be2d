"""A level's `systems` file: the components, systems, deeds and events in it, and its faults."""

import ast
import inspect
import keyword
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tumble.core.component import is_component
from tumble.core.deeds import DeedType, deed_type
from tumble.core.errors import Fault, GameError, LevelError, Place
from tumble.core.esper_context import Processor
from tumble.core.events import EventType
from tumble.core.field_checks import is_own
from tumble.core.files import shown
from tumble.core.game_code import GameCode, tree_of
from tumble.core.kind import Kind, kind_of
from tumble.core.schedule import is_system
from tumble.levels import modules
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.faults import refuse
from tumble.levels.checking.forms import forms_of
from tumble.levels.entities import ENTITY_KEYS
from tumble.levels.report import own_frames
from tumble.levels.text.nodes import Map, Node
from tumble.rules.rule import OPTIONS
from tumble.world.builtin import EVENTS, KINDS
from tumble.world.builtin_deeds import DEEDS

_RESERVED = {*ENTITY_KEYS, "position", "velocity", "anchor", "tag", "hitbox", "gravity", "solid", "body", "edges"}
"""Keys that a game's component cannot have. It replaces any other built-in one, so a new built-in breaks no game."""


@dataclass
class Code:
    kinds: dict[str, Kind] = field(default_factory=lambda: dict(KINDS))
    events: dict[str, EventType] = field(default_factory=lambda: dict(EVENTS))
    deeds: dict[str, DeedType] = field(default_factory=lambda: dict(DEEDS))
    systems: list[Callable[..., Any]] = field(default_factory=list)
    processors: list[Processor] = field(default_factory=list)
    module: ModuleType | None = None


class Written(NamedTuple):
    """A level that is written in Python."""

    keys: Map
    names: Mapping[str, Any]
    """What its file had defined by then."""
    files: list[Path]
    """The game's other Python."""


def syntax_fault(error: SyntaxError, path: Path, beside: Path) -> Fault:
    place = Place(shown(Path(error.filename or path), beside), error.lineno or 0, error.offset or 0)
    return Fault(place, f"{type(error).__name__}: {error.msg}").with_source()


def read_systems(path: Path, node: Node, checker: Checker) -> Code:
    """Runs the file. Raises LevelError."""

    def fault(file: Path, line: int, message: str) -> Fault:
        return Fault(Place(shown(file, node.place.file), line), message).with_source()

    if path.suffix != ".py":
        refuse(node.place, "`systems` names a Python file, whose name ends in .py.")
    modules.lock.acquire()
    try:
        module = modules.module_for(path)
        processors = modules.processors_of(path)
    except SyntaxError as error:
        raise LevelError(syntax_fault(error, path, node.place.file)) from None
    except (Exception, SystemExit) as error:
        last = next(reversed(own_frames(error)), None)
        file, line = (Path(last.filename), last.lineno or 0) if last else (path, 0)
        message = str(error) if isinstance(error, GameError) else traceback.format_exception_only(error)[0].strip()
        raise LevelError(fault(file, line, message)) from error
    finally:
        checker.files.update(dict.fromkeys([*modules.asked, *modules.files_of(path)]))
        modules.lock.release()

    code, own = Code(processors=processors, module=module), declared(vars(module), path.parent)
    if not (own or processors):
        cure = "Write `@system` above each function of the world, and `@component` above each class."
        raise LevelError(fault(path, 0, f"this file has no systems or components. {cure}"))
    add_all(own, code, path, node.place.file)
    return code


def add_all(values: Iterable[Any], code: Code, path: Path, beside: Path) -> None:
    """Raises LevelError."""
    problems = [(*_place_of(value, path), problem) for value in values if (problem := _add(value, code))]
    if problems:
        raise LevelError(
            *(Fault(Place(shown(file, beside), line), text).with_source() for file, line, text in problems)
        )


def declared(names: Mapping[str, Any], folder: Path) -> list[Any]:
    """The game's own components, systems, deeds and events among a module's names."""
    found = {id(value): value for value in _declared(names, folder, set())}
    return [value for value in found.values() if not _is_built_in(value)]


def _declared(names: Mapping[str, Any], folder: Path, seen: set[ModuleType]) -> Iterator[Any]:
    """In the order written. What is in one of the game's own files, imported whole, comes where that is imported."""
    for value in list(names.values()):
        if is_component(value) or is_system(value) or deed_type(value) or isinstance(value, EventType):
            yield value
        elif isinstance(value, ModuleType) and value not in seen and _is_the_games(value, folder):
            seen.add(value)
            yield from _declared(vars(value), folder, seen)


def unmarked_systems(names: Mapping[str, Any], files: list[Path]) -> Iterator[Fault]:
    """The functions of the world in a module that have no decorator, and that nothing in these files uses."""
    if not (file := names.get("__file__")):
        return
    for node in tree_of(file).body:
        if isinstance(node, ast.FunctionDef) and not (node.decorator_list or node.name.startswith(("_", "test"))):
            parameters = [each.arg for each in node.args.args]
            is_hook = node.name in ("update", "draw", "on_mouse_down", "on_key_down")
            if (
                (parameters == ["world"] or is_hook)
                and not _gives_a_value(node)
                and not GameCode(files).uses(node.name)
            ):
                cure = f"Write `@system` above `def {node.name}(world):`, to run it in each tick."
                yield Fault(Place(Path(file), node.lineno), f"nothing runs {node.name}. {cure}")


def _gives_a_value(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return | ast.Yield) and node.value for node in ast.walk(function))


def files_beside(folder: Path, found: Iterable[Any]) -> list[Path]:
    """Those of the modules that are the game's own."""
    files = ((module, vars(module).get("__file__")) for module in list(found) if isinstance(module, ModuleType))
    near = ((module, file) for module, file in files if isinstance(file, str) and file.startswith(str(folder)))
    return [Path(file) for module, file in near if _is_the_games(module, folder) and not _is_engine(module)]


def _is_engine(module: ModuleType) -> bool:
    return module.__name__.partition(".")[0] == "tumble"


def _is_the_games(module: ModuleType, folder: Path) -> bool:
    """Whether it is a file or a package beside the systems file, or part of such a package."""
    places = [file] if (file := vars(module).get("__file__")) else vars(module).get("__path__", ())
    top = module.__name__.partition(".")[0]
    return any(path.parent == folder or path.is_relative_to(folder / top) for path in map(Path, places))


def _is_built_in(value: Any) -> bool:
    return value.built_in if isinstance(value, EventType) else not is_own(value)


def _add(value: Any, code: Code) -> str | None:
    """Returns what is wrong with it, if anything."""
    if isinstance(value, EventType):
        return _add_event(value, code)
    if is_component(value):
        return _add_component(value, code)
    problem = _add_deed(deed, code) if (deed := deed_type(value)) else None
    return problem or (_add_system(value, code) if is_system(value) else None)


def _add_event(event: EventType, code: Code) -> str | None:
    if event.name in (*OPTIONS, "start", "when") or keyword.iskeyword(event.name):
        return f"an event cannot be called {event.name!r}, since that word is taken. Choose another."
    code.events[event.name] = event
    return None


def _add_deed(deed: DeedType, code: Code) -> str | None:
    if code.deeds.get(deed.name) not in (None, deed, DEEDS.get(deed.name)):
        return f"there are two deeds called {deed.name}. Rename one."
    try:
        forms_of(deed.kind)
        deed.kind.adapter.rebuild()
    except GameError as error:
        return str(error)
    except Exception as error:
        return f"the type of a parameter of {deed.name} cannot be read: {str(error).splitlines()[0]}"
    code.deeds[deed.name] = deed
    return None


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
    if kind.key in _RESERVED or code.kinds.get(kind.key) not in (None, kind, KINDS.get(kind.key)):
        return f"{cls.__name__} would be `{kind.key}` in a level, and that key is taken. Rename the class."
    try:
        forms_of(kind)
        kind.adapter.rebuild()
    except Exception as error:
        return f"the type of a field of {cls.__name__} cannot be read: {str(error).splitlines()[0]}"
    code.kinds[kind.key] = kind
    return None


def _place_of(value: Any, path: Path) -> tuple[Path, int]:
    try:
        return Path(inspect.getfile(value)), inspect.getsourcelines(value)[1]
    except (OSError, TypeError):
        return path, 0
