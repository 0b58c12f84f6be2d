"""Settings: the named values that the player changes."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from tumble.core.component import component
from tumble.core.errors import GameError, NotFound, unknown
from tumble.core.values import Positive, Words, is_number, to_color
from tumble.core.vars import Vars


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


class Settings(Vars):
    """Takes only the settings that the level declares, and only values that their controls can show."""

    _NOUN = "setting"
    declared: Mapping[str, Setting] = {}

    def begin(self, saved: Mapping[str, Any]) -> None:
        """For a new level. Each keeps its value or else takes the saved one, as long as that fits."""
        values = dict(self)
        for name, setting in self.declared.items():
            try:
                values[name] = setting.checked(self.get(name, saved.get(name, setting.default)))
            except ValueError:
                values[name] = setting.default
        self.reset(values)

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self.declared:
            raise NotFound(unknown(self._NOUN, name, self.declared))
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
        return (self._vars if name in self._vars or name not in self._settings else self._settings)[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self._vars[name] if name in self._vars else self._settings.get(name, default)

    def __contains__(self, name: object) -> bool:
        return name in self._vars or name in self._settings

    def __iter__(self) -> Iterator[str]:
        return iter(self._vars | self._settings)

    def __len__(self) -> int:
        return len(self._vars | self._settings)
