"""Runs a game's Python files, so that each file is one module however and whenever it is imported.

A file runs under a name of its own, since two games may each have a `systems.py`, and one may be `random.py`.
A finder then answers any later import of the same file with the same module.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from types import ModuleType

from tumble.core.esper_context import Processor, collecting_processors
from tumble.levels import packages
from tumble.levels.text.document import read_bytes


@dataclass
class _Run:
    module: ModuleType
    source: bytes
    neighbours: set[Path] = field(default_factory=set)
    processors: list[Processor] = field(default_factory=list)
    """Those that it gave to `esper.add_processor` as it ran."""
    packaged: packages.Sources = field(default_factory=dict)


_runs: dict[Path, _Run] = {}
_running: list[Path] = []
_borrowed: list[str] = []
"""The plain names under which neighbours are in sys.modules, while a file runs."""
_numbers = count(1)
lock = threading.RLock()
"""Hold it while using this module, whose tables are the process's."""
asked: list[Path] = []
"""The files that the latest call of `module_for` tried, even if it failed."""


def sources(path: Path, seen: set[Path] | None = None) -> Iterator[Path]:
    """The file, and the neighbours that it imported."""
    seen = set() if seen is None else seen
    seen.add(path)
    yield path
    for neighbour in sorted(_runs[path].neighbours) if path in _runs else ():
        if neighbour not in seen:
            yield from sources(neighbour, seen)


def files_of(path: Path) -> list[Path]:
    """Its sources, and the files of the game's own packages."""
    return [*sources(path), *(_runs[path].packaged if path in _runs else ())]


def processors_of(path: Path) -> list[Processor]:
    """Those that the file and its neighbours added as they ran."""
    return [processor for file in sources(path) if file in _runs for processor in _runs[file].processors]


def _is_current(path: Path) -> bool:
    return all(p in _runs and packages.unedited({p: _runs[p].source, **_runs[p].packaged}) for p in sources(path))


def _imported(path: Path) -> ModuleType | None:
    for name, module in list(sys.modules.items()):
        file = name.rpartition(".")[2] == path.stem and getattr(module, "__file__", None)
        if file and Path(file).resolve() == path:
            return module
    return None


def module_for(path: Path) -> ModuleType:
    """The module of a resolved path. The file runs if it has not yet, or has changed since."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    if not _running:
        asked.clear()
    asked.append(path)
    if path not in _runs and (module := _imported(path)):
        _runs[path] = _Run(module, read_bytes(path))
    elif path not in _running and not _is_current(path):
        _run(path)
    return _runs[path].module


def _run(path: Path) -> None:
    spec = spec_from_file_location(f"tumble_game_{next(_numbers)}_{path.stem}", path)
    assert spec is not None
    old, new = _runs.get(path), _Run(module_from_spec(spec), read_bytes(path))
    _runs[path], sys.modules[spec.name] = new, new.module
    if not _running:
        packages.forget_stale(path.parent)
    _running.append(path)
    try:
        # Not through the loader, whose cached bytecode misses a second save within one second.
        with collecting_processors() as new.processors:
            exec(compile(new.source, str(path), "exec", dont_inherit=True), vars(new.module))
    except BaseException:
        del _runs[path], sys.modules[spec.name]
        if old:
            _runs[path] = old
        raise
    finally:
        _running.pop()
        new.packaged = packages.imported()
        while _borrowed and not _running:
            sys.modules.pop(_borrowed.pop(), None)
    if old:
        for name, module in list(sys.modules.items()):
            if module is old.module and not name.startswith("tumble_game_"):
                sys.modules[name] = new.module


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        stem = name.rpartition(".")[2]
        beside = _running[-1].parent if _running and path is None else None
        if not (beside or any(file.stem == stem for file in _runs)):
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if beside and spec is None:
            if not (beside / f"{name}.py").is_file():
                if spec := PathFinder.find_spec(name, [os.fspath(beside)]):
                    packages.folders[name] = beside
                return spec
            spec = spec_from_file_location(name, beside / f"{name}.py")
        file = Path(spec.origin).resolve() if spec and spec.origin and spec.has_location else None
        if file and file.suffix == ".py" and file.parent == beside:
            _runs[_running[-1]].neighbours.add(file)
            _borrowed.append(name)
        elif file not in _runs:
            return spec
        return ModuleSpec(name, self, origin=str(file))

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever its loader leaves in sys.modules.
        assert module.__spec__ and module.__spec__.origin
        sys.modules[module.__name__] = module_for(Path(module.__spec__.origin))


_FINDER = _Finder()
