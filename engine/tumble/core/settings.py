"""Vars and settings: the named values that text and components can be bound to."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any, Literal

from tumble.core.component import component
from tumble.core.errors import GameError, NotFound, unknown
from tumble.core.values import Positive, Words, is_number, to_color

_PLAIN = (int, float, str)


@component
class Setting:
    """Something that the player can change on the settings page. Its default decides which control it gets."""

    default: Any
    """A number (a slider), true or false (a toggle), a colour (a colour picker), or one of `choices`."""
    label: str | None = None
    """What the page calls it. By default, its name."""
    min: float | None = None
    """The least that a number can be."""
    max: float | None = None
    """The most that a number can be."""
    step: Positive | None = None
    """How far a slider moves at a time. By default 1 if the other numbers are whole, else a hundredth."""
    choices: Words = ()
    """Words to choose among."""

    def __post_init__(self) -> None:
        if self.control == "slider":
            if self.min is None or self.max is None or self.min >= self.max:
                raise ValueError("a number needs a `min` and a greater `max`: {default: 3, min: 1, max: 9}")
            if self.step is None:
                whole = isinstance(self.default, int) and self.min % 1 == self.max % 1 == 0
                self.step = 1 if whole else (self.max - self.min) / 100
        self.default = self.checked(self.default)

    @property
    def control(self) -> Literal["choice", "toggle", "slider", "color"]:
        if self.choices:
            return "choice"
        if isinstance(self.default, bool):
            return "toggle"
        return "slider" if is_number(self.default) else "color"

    def checked(self, value: Any) -> Any:
        """The value as it is stored. Raises ValueError for one that the control could not show."""
        match self.control:
            case "choice":
                if str(value) not in self.choices:
                    raise ValueError(unknown("choice", value, self.choices))
                return str(value)
            case "toggle" if not isinstance(value, bool):
                raise ValueError(f"{value!r} is not true or false")
            case "color":
                to_color(value)
                return str(value) if isinstance(value, str) else tuple(value)
            case "slider":
                assert self.min is not None and self.max is not None and self.step is not None
                whole = self.step % 1 == self.min % 1 == 0
                if not is_number(value) or not self.min <= value <= self.max or (whole and value % 1):
                    number = "a whole number" if whole else "a number"
                    raise ValueError(f"{value!r} is not {number} from {self.min:g} to {self.max:g}")
                return int(value) if whole else float(value)
        return value


def _is_unchanged(old: object, new: object) -> bool:
    """A list may have been changed in place, so only plain values count. True is not 1, as text shows them apart."""
    plain = isinstance(old, _PLAIN) and isinstance(new, _PLAIN)
    return plain and old == new and (type(old) is bool) == (type(new) is bool)


class Vars(MutableMapping[str, Any]):
    """A mapping that reports each change, before and after."""

    def __init__(self, changing: Callable[[], None], changed: Callable[[str], None]) -> None:
        self.values_: dict[str, Any] = {}
        self._changing, self._changed = changing, changed

    def __getitem__(self, name: str) -> Any:
        try:
            return self.values_[name]
        except KeyError:
            raise NotFound(unknown(type(self).__name__.lower()[:-1], name, self.values_)) from None

    def get(self, name: str, default: Any = None) -> Any:
        # Mapping's own would search for a likely spelling at each miss.
        return self.values_.get(name, default)

    def __setitem__(self, name: str, value: Any) -> None:
        if _is_unchanged(self.values_.get(name), value):
            self.values_[name] = value
            return
        self._changing()
        self.values_[name] = value
        self._changed(name)

    def __contains__(self, name: object) -> bool:
        return name in self.values_

    def __delitem__(self, name: str) -> None:
        del self.values_[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.values_)

    def __len__(self) -> int:
        return len(self.values_)

    def __repr__(self) -> str:
        return repr(self.values_)


class Settings(Vars):
    """Takes only the settings that the level declares, and only values that their controls can show."""

    declared: Mapping[str, Setting] = {}

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self.declared:
            raise NotFound(unknown("setting", name, self.declared))
        try:
            value = self.declared[name].checked(value)
        except ValueError as error:
            raise GameError(f"setting {name!r}: {error}") from None
        super().__setitem__(name, value)


class Values(Mapping[str, Any]):
    """Vars and settings together."""

    def __init__(self, vars: Vars, settings: Settings) -> None:
        self._vars, self._settings = vars, settings

    def __getitem__(self, name: str) -> Any:
        values = self._vars.values_
        if name in values:
            return values[name]
        return (self._settings if name in self._settings else self._vars)[name]

    def __contains__(self, name: object) -> bool:
        return name in self._vars.values_ or name in self._settings.values_

    def __iter__(self) -> Iterator[str]:
        return iter(self._vars.values_ | self._settings.values_)

    def __len__(self) -> int:
        return len(self._vars.values_ | self._settings.values_)
