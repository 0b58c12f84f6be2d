"""Names a place that play can go to."""

from pathlib import Path
from typing import NamedTuple

from tumble.core.errors import Place
from tumble.core.files import find_file
from tumble.core.values import split_level_name

_MAPS = (".tmx", ".tmj", ".json", ".ldtk")


class Room(NamedTuple):
    """A level's file, perhaps played with another map than its own."""

    file: Path
    map: Path | None = None
    part: str | None = None
    """Which level of an LDtk world."""

    @property
    def names(self) -> list[str]:
        """What it may be called, the most particular last."""
        return [name for name in (self.file.stem, self.map and self.map.stem, self.part) if name]

    def label(self) -> str:
        return f"{(self.map or self.file).name}{f'#{self.part}' if self.part else ''}"

    def named(self, name: str) -> "Room":
        """The room that this one means by a name. Raises ValueError if there is no such file."""
        written, part = split_level_name(name)
        if self.part and "." not in name:
            return self._replace(part=str(name))
        file = find_file(written, self.file.parent)
        return Room(self.file, file, part) if file.suffix.lower() in _MAPS else Room(file)


class Exit(NamedTuple):
    """Where a portal or a `goto` leads, as written. Either word may hold a var."""

    level: str | None
    at: str | None
    place: Place
