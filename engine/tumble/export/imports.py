"""Sorts a game's imports into its own files and the modules that an export must supply."""

import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from tumble.export.matching import Matcher
from tumble.export.mentions import MARKS
from tumble.export.python_files import Import


def installed(module: str) -> ModuleSpec | None:
    """Finds it without running it, or the packages that it is in."""
    top, *inner = module.split(".")
    spec = next(filter(None, (finder.find_spec(top, None) for finder in sys.meta_path)), None)
    for name in inner:
        folders = list(spec.submodule_search_locations or ()) if spec else []
        spec = PathFinder.find_spec(name, folders)
    return spec


def own_files(wanted: Import, first: Iterable[Path], last: Iterable[Path], matcher: Matcher) -> list[Path] | None:
    """None if the import is not of the game's own code. The folders come before and after what is installed."""
    dotted = wanted.module.lstrip(".")
    if level := len(wanted.module) - len(dotted):
        return list(_package_files(wanted.place.file.parents[level - 1], dotted, wanted.names, matcher))
    top = dotted.partition(".")[0]
    spec = None if MARKS.search(top) else installed(top)
    other = Path(spec.origin) if spec and spec.origin else None
    for folder, is_first in (*((each, True) for each in first), *((each, False) for each in last)):
        own = [folder / f"{top}.py", folder / top / "__init__.py"]
        hides_the_other = other in own or (is_first and any(file.is_file() for file in own))
        files = list(_package_files(folder, dotted, wanted.names, matcher))
        if files and (hides_the_other or not (other or top in sys.stdlib_module_names)):
            return files
    return None


def _package_files(folder: Path, dotted: str, names: tuple[str, ...], matcher: Matcher) -> Iterator[Path]:
    """Those of the module, of the packages that it is in, and of the names that are modules in it."""
    parts = dotted.split(".") if dotted else []
    modules = ["/".join(parts[: count + 1]) for count in range(len(parts))]
    modules += ["/".join([*parts, "__init__" if name == "*" else name]) for name in names]
    patterns = [pattern for module in modules for pattern in (f"{module}.py", f"{module}/__init__.py")]
    for pattern in patterns if parts else ["__init__.py", *patterns]:
        yield from (match.file for match in matcher.matches(pattern, folder) if not (match.doubt or match.wrong_case))


def modules_of(wanted: Import) -> list[str]:
    """`from PIL import Image` needs PIL.Image, where `from math import pi` needs only math."""
    inner = (f"{wanted.module}.{name}" for name in wanted.names)
    return [wanted.module, *filter(installed, inner)]
