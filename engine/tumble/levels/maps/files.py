"""Reading the files that editors write, within the limits."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tumble.core.errors import Place
from tumble.core.files import linked_file
from tumble.core.values import Asset
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.json_places import parse_placed, place_of
from tumble.levels.maps.limits import MAX_BYTES, MAX_CELLS, MAX_ELEMENTS
from tumble.visuals.images import image_size

M = TypeVar("M", bound=BaseModel)
_SURROGATE = re.compile(rb"\\u[dD]|\xed")


def checked(model: type[M], data: Any, place: Place, what: str) -> M:
    """The data as a model. A fault is placed at the innermost mapping that has a `place` of its own."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
    for step in (None, *first["loc"]):
        if step in (data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()):
            data = data[step]
        place = place_of(data) or place
    where = ".".join(map(str, first["loc"][-6:])) or "the file"
    problem = "should be a mapping" if first["type"] == "model_type" else first["msg"].removeprefix("Input ")
    if first["type"] == "too_long":
        refuse(place, f"{where} is past the limit of {first['ctx']['max_length']:,}. Use fewer.")
    problem = problem.removeprefix("Value error, ")
    refuse(place, f"this is not {what}: {where}: {problem}. Save it again from the editor.")


def path_in_property(name: str, place: Place) -> str:
    """A file that is not found is a fault only where the level uses the property."""
    try:
        return str(linked_file(name, place.file))
    except ValueError:
        return str(place.file.absolute().parent / name)


class Files:
    """Every file that one map or sheet was made from."""

    def __init__(self, placing: bool = False) -> None:
        self.paths: list[Path] = []
        self._placing = placing
        self._found: dict[tuple[Path, str], Path] = {}
        self._bytes = 0

    def find(self, name: str | Path, place: Place) -> Path:
        """A file named from the folder of the one that `place` is in."""
        path = name.resolve() if isinstance(name, Path) else self._found.get((place.file, name))
        if path is None:
            try:
                path = self._found[place.file, str(name)] = linked_file(str(name), place.file)
            except ValueError as error:
                refuse(place, str(error))
        if path not in self.paths:
            self.paths.append(path)
        return path

    def read(self, path: Path, place: Place) -> bytes:
        try:
            self._bytes += self.find(path, place).stat().st_size
            if self._bytes > MAX_BYTES:
                refuse(place, f"{path.name} is past the limit of {MAX_BYTES >> 20} MB for a map. Split it.")
            return path.read_bytes()
        except OSError as error:
            refuse(place, f"cannot read {path.name}: {error.strerror}")

    def json(self, path: Path, place: Place, most: int = MAX_ELEMENTS) -> Any:
        """Its size is judged by counting punctuation, which is far quicker than parsing it."""
        source = self.read(path, place)
        objects = source.count(b"{")
        if objects > most or source.count(b"[") > 4 * most:
            refuse(Place(path), f"this file is past the limit of {most:,} objects. Split it.")
        if source.count(b",") > MAX_CELLS + 32 * objects:
            refuse(Place(path), f"this file is past the limit of {MAX_CELLS:,} cells. Split it.")
        try:
            data = parse_placed(source, path) if self._placing else json.loads(source)
            if _SURROGATE.search(source):
                # A lone surrogate would raise later, on being printed or used as a path.
                json.dumps(data, ensure_ascii=False).encode()
            return data
        except json.JSONDecodeError as error:
            spot = Place(path, error.lineno, error.colno)
            refuse(spot, f"this is not JSON: {error.msg}. Save it again from the editor.")
        except RecursionError:
            refuse(Place(path), "this JSON is nested too deeply. Save it again from the editor.")
        except ValueError as error:
            refuse(Place(path), f"this is not JSON: {error}. Save it again from the editor.")

    def image(self, name: str, place: Place) -> Asset:
        path = Asset(self.find(name, place))
        try:
            image_size(path)
        except ValueError as error:
            refuse(place, str(error))
        return path
