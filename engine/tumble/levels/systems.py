"""A level's `systems` file: the components, systems, deeds and events in it, and its faults."""

import inspect
import keyword
import linecache
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from tumble.core.component import Kind, is_component, kind_of
from tumble.core.deeds import DeedType, deed_type
from tumble.core.errors import Fault, GameError, LevelError, Place
from tumble.core.esper_context import Processor
from tumble.core.events import EventType
from tumble.core.schedule import is_system
from tumble.levels import modules
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.faults import refuse
from tumble.levels.checking.forms import forms_of
from tumble.levels.disk import shown
from tumble.levels.entities import ENTITY_KEYS
from tumble.levels.report import own_frames
from tumble.levels.text.nodes import Node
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


def read_systems(path: Path, node: Node, checker: Checker) -> Code:
    """Runs the file. Raises LevelError."""

    def fault(file: Path, line: int, message: str, column: int = 0) -> Fault:
        linecache.checkcache(str(file))
        source = linecache.getline(str(file), line).rstrip()
        column = column or len(source) - len(source.lstrip()) + 1
        return Fault(Place(shown(file, node.place.file), line, column if line else 0), message, source)

    if path.suffix != ".py":
        refuse(node.place, "`systems` names a Python file, whose name ends in .py.")
    modules.lock.acquire()
    try:
        module = modules.module_for(path)
        processors = modules.processors_of(path)
    except SyntaxError as error:
        file, message = Path(error.filename or path), f"{type(error).__name__}: {error.msg}"
        raise LevelError(fault(file, error.lineno or 0, message, error.offset or 0)) from None
    except (Exception, SystemExit) as error:
        last = next(reversed(own_frames(error)), None)
        file, line = (Path(last.filename), last.lineno or 0) if last else (path, 0)
        message = str(error) if isinstance(error, GameError) else traceback.format_exception_only(error)[0].strip()
        raise LevelError(fault(file, line, message)) from error
    finally:
        checker.files.update(dict.fromkeys([*modules.asked, *modules.files_of(path)]))
        modules.lock.release()

    code, faults = Code(processors=processors, module=module), []
    found = {id(value): value for value in _declared(module, path.parent, {module})}
    own = [value for value in found.values() if not _is_built_in(value)]
    for value in own:
        if problem := _add(value, code):
            file, line = _place_of(value, path)
            faults.append(fault(file, line, problem))
    if not (own or processors):
        cure = "Write `@system` above each function of the world, and `@component` above each class."
        faults.append(fault(path, 0, f"this file has no systems or components. {cure}"))
    if faults:
        raise LevelError(*faults)
    return code


def _declared(module: ModuleType, folder: Path, seen: set[ModuleType]) -> Iterator[Any]:
    """In the order written. What is in one of the game's own files, imported whole, comes where that is imported."""
    for value in list(vars(module).values()):
        if is_component(value) or is_system(value) or deed_type(value) or isinstance(value, EventType):
            yield value
        elif isinstance(value, ModuleType) and value not in seen and _is_the_games(value, folder):
            seen.add(value)
            yield from _declared(value, folder, seen)


def _is_the_games(module: ModuleType, folder: Path) -> bool:
    """Whether it is a file or a package beside the systems file, or part of such a package."""
    places = [file] if (file := vars(module).get("__file__")) else vars(module).get("__path__", ())
    top = module.__name__.partition(".")[0]
    return any(path.parent == folder or path.is_relative_to(folder / top) for path in map(Path, places))


def _is_built_in(value: Any) -> bool:
    if isinstance(value, EventType):
        return value.built_in
    return str(getattr(value, "__module__", "")).startswith("tumble.")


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
    if code.deeds.get(deed.name) not in (None, DEEDS.get(deed.name)):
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
    if kind.key in _RESERVED or code.kinds.get(kind.key) not in (None, KINDS.get(kind.key)):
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
