"""The errors that Tumble raises, and the places in files that they point at."""

import linecache
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a file. Lines and columns count from 1; 0 means unknown."""

    file: Path
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing wrong with a file. The message gives the cause, then the cure."""

    place: Place
    message: str
    source: str = ""
    """The text of the line, where there is one to show."""

    def __str__(self) -> str:
        headline = f"{self.place}: {self.message}"
        if not self.source.strip():
            return headline
        start = max(0, self.place.column - 80)
        shown = self.source.replace("\t", " ")[start : start + 120].rstrip()
        return f"{headline}\n    {shown}\n    {' ' * (self.place.column - 1 - start)}^"

    def with_source(self) -> "Fault":
        """For one in a Python file. With no column, it points at the start of the line."""
        if self.source or self.place.file.suffix != ".py":
            return self
        linecache.checkcache(str(self.place.file))
        source = linecache.getline(str(self.place.file), self.place.line).rstrip()
        column = self.place.column or len(source) - len(source.lstrip()) + 1
        return Fault(replace(self.place, column=column if self.place.line else 0), self.message, source)


class TumbleError(Exception):
    """A mistake that its message explains, so the command line shows no traceback for it."""


class LevelError(TumbleError):
    """A level, or a file that it uses, has faults."""

    files: tuple[Path, ...] = ()
    """Those that were read or looked for. A change to any of them may mend the level."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    def with_sources(self) -> "LevelError":
        self.args = self.faults = tuple(fault.with_source() for fault in self.faults)
        return self


class GameError(TumbleError, ValueError):
    """A running game asked for something impossible."""


class NotFound(TumbleError, KeyError):
    """No such entity, component, prefab or setting."""

    def __str__(self) -> str:
        return str(self.args[0])


class NoAttribute(TumbleError, AttributeError):
    """An entity or a component has no attribute of this name."""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among those known, with the likeliest cure."""
    choices = sorted(known)
    word = str(name).lower()
    # A slip seldom changes the first letter and more besides: `laser` is no guess for `player`.
    alike = [choice for choice in choices if choice[:1].lower() == word[:1] or choice in word or word in choice]
    if close := get_close_matches(word, choices, n=1, cutoff=0.75) or get_close_matches(word, alike, n=1):
        return f"unknown {what} {name!r}. Did you mean {close[0]!r}?"
    if 0 < len(choices) <= 16:
        return f"unknown {what} {name!r}. Use one of: {', '.join(choices)}."
    return f"unknown {what} {name!r}. Check the spelling{'' if choices else ', or define it'}."


def not_a_word(given: object) -> GameError:
    cure = f" To find things by component, use world.query({given.__name__})." if isinstance(given, type) else ""
    return GameError(f"this takes a name or tag in quotes, not {given!r}.{cure}")


def not_who(given: object) -> GameError:
    return GameError(f"this takes one entity, or a name or tag, not {given!r}. For several, write a loop.")
