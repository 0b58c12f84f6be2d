"""Runs a game that is a Python program as far as its call of `play`, to get its world."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from tumble.core.errors import Fault, LevelError, Place
from tumble.levels import modules, packages
from tumble.levels.systems import files_beside, syntax_fault
from tumble.levels.text.document import read_bytes
from tumble.world.launch import LAUNCH, Launch
from tumble.world.world import World

_numbers = count(1)
_names: dict[Path, str] = {}


class Played(BaseException):
    """Raised by `play` in place of opening the window. It is no Exception, so that a program's `except` lets it by."""

    def __init__(self, world: World, overlays: Iterable[Any]) -> None:
        self.world, self.overlays = world, list(overlays)


def is_program(level: object) -> bool:
    return isinstance(level, str | Path) and Path(level).suffix == ".py"


def run_program(written: str | Path, launch: Launch) -> Played:
    """Raises LevelError, or whatever the program does."""
    file = Path(written).resolve()
    if not file.is_file():
        raise LevelError(Fault(Place(Path(written)), "there is no such file. Check the spelling."))
    try:
        code = compile(read_bytes(file), str(file), "exec", dont_inherit=True)
    except SyntaxError as error:
        raise LevelError(syntax_fault(error, file, Path(written))) from None
    token = LAUNCH.set(launch)
    try:
        with modules.lock, _as_main(file) as module:
            exec(code, vars(module))
    except Played as played:
        played.world.program = file
        if not played.world.tick:
            played.world.prepare()
        return played
    except SystemExit:
        pass
    finally:
        LAUNCH.reset(token)
    cure = f"End it with `tumble.play(world)`, or name the level that runs it with `systems: {file.name}`."
    raise LevelError(Fault(Place(Path(written)), f"this Python does not play a game. {cure}"))


@contextmanager
def _as_main(file: Path) -> Iterator[ModuleType]:
    """As `python FILE` would run it. The files that it imports from beside it run afresh each time too."""
    module, folder = ModuleType("__main__"), str(file.parent)
    module.__file__ = str(file)
    packages.forget_stale(file.parent)
    before, arguments = dict(sys.modules), sys.argv
    sys.modules["__main__"], sys.argv = module, [str(file)]
    sys.path.insert(0, folder)
    try:
        yield module
    finally:
        sys.path.remove(folder)
        sys.argv = arguments
        for name, new in list(sys.modules.items()):
            if new is not before.get(name) and not name.startswith("tumble") and files_beside(file.parent, [new]):
                _keep(sys.modules.pop(name))
        sys.modules["__main__"] = before["__main__"]


def _keep(module: ModuleType) -> None:
    """Under a name of its own, since the types of a class's fields are looked up later, through `sys.modules`."""
    name = _names.setdefault(Path(str(module.__file__)), f"tumble_program_{next(_numbers)}")
    sys.modules[name] = module
    for value in list(vars(module).values()):
        if isinstance(value, type) and value.__module__ == module.__name__:
            value.__module__ = name
