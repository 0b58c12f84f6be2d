"""Gathers a level's faults, so that all are reported at once."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from tumble.core.errors import Fault, LevelError, Place
from tumble.levels.text.nodes import Placed

MAX_FAULTS = 100
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


def refuse(place: Place, message: str) -> NoReturn:
    """For a fault that reading cannot carry on from."""
    raise LevelError(Fault(place, message)) from None


class TooManyFaults(Exception):
    """Reading stops here."""


class Faults:
    def __init__(self) -> None:
        self.count = 0
        """Goes up with each fault, even one seen before, so a reader can tell whether a part had any."""
        self.suppressed: tuple[str, ...] = ()
        """The starts of messages that would only be consequences of a fault already found."""
        self.texts: dict[Path, str] = {}
        self._lines: dict[Path, list[str]] = {}
        self._found: dict[tuple[Place, str], str] = {}

    def add(self, where: Placed | Place, message: str, source: str = "") -> None:
        self.count += 1
        # Suppressed and repeated faults are not shown, but each still takes time.
        if self.count > 20 * MAX_FAULTS and self._found:
            raise TooManyFaults
        if message.startswith(self.suppressed):
            return
        # A message quotes what was written, which may be any length.
        message = message if len(message) < 600 else f"{message[:200]} ... {message[-200:]}"
        self._found[where if isinstance(where, Place) else where.place, message] = source
        if len(self._found) >= MAX_FAULTS:
            raise TooManyFaults

    def suppress_unknown(self, *sorts: str) -> None:
        """Something that defines names of these sorts could not be read, so any of them might exist."""
        self.suppressed += tuple(f"unknown {sort}" for sort in sorts)

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Notes the faults of a LevelError, and carries on after the block."""
        try:
            yield
        except LevelError as error:
            for fault in error.faults:
                self.add(fault.place, fault.message, fault.source)

    @contextmanager
    def raised(self) -> Iterator[None]:
        """Raises the block's faults as a LevelError, for a caller that has something to add to them."""
        outer, self._found = self._found, {}
        try:
            with suppress(TooManyFaults):
                yield
        finally:
            inner, self._found = self._found, outer
        if inner:
            raise LevelError(*(Fault(place, text, source) for (place, text), source in inner.items()))

    def lines(self, path: Path) -> list[str]:
        if path not in self._lines:
            self._lines[path] = _LINE_BREAK.split(self.texts.get(path, ""))
        return self._lines[path]

    def line(self, place: Place) -> str:
        lines = self.lines(place.file)
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    def error(self) -> LevelError:
        """All of them, file by file and from the top down."""
        files = list(dict.fromkeys([*self.texts, *(place.file for place, _ in self._found)]))
        faults = [Fault(at, text, source or self.line(at)) for (at, text), source in self._found.items()]
        faults.sort(key=lambda fault: (files.index(fault.place.file), fault.place.line, fault.place.column))
        if len(faults) >= MAX_FAULTS:
            faults.append(Fault(Place(files[0]), f"stopped after {MAX_FAULTS} faults. Mend these first."))
        return LevelError(*faults)
