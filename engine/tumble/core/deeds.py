"""Declaring the deeds that a rule's `do` can name."""

from __future__ import annotations

import dataclasses
import inspect
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints, overload

from pydantic import TypeAdapter, ValidationError

from tumble.core.changes import Fields, filled
from tumble.core.component import CONFIG, make_component
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.field_checks import is_own
from tumble.core.kind import Kind, kind_of, types_in
from tumble.core.values import Scope, Who
from tumble.core.variable import draw
from tumble.core.vector import Vec
from tumble.core.world import BaseWorld

F = TypeVar("F", bound=Callable[..., Any])
_ONE, _MANY = (Entity, Entity | None), (list[Entity], list[Entity] | None)
_LISTS = (list, Sequence, Collection, Iterable)


class Remains(NamedTuple):
    """Where an entity was destroyed, for the deeds that come after a wait."""

    position: Vec
    center: Vec
    on_hud: bool


class EventEntities(dict[str, list[Entity]]):
    """The entities of an event, by the word that the rule's `when` used for each."""

    remains: Mapping[str, tuple[Remains, ...]] = {}

    def each(self, world: BaseWorld, who: str) -> list[Entity]:
        """The event's own entity if the event named it, and otherwise every match."""
        return list(self[who]) if who in self else world.tagged(who)


def _is_world(hint: Any) -> bool:
    """Whether a first parameter with this type could take the world."""
    return hint in (Any, object) or (isinstance(hint, type) and issubclass(hint, BaseWorld))


def _field_type(name: str, hint: Any) -> Any:
    """Any plain collection of entities is a `list[Entity]`."""
    if get_origin(hint) in _LISTS and get_args(hint) == (Entity,):
        return list[Entity]
    if Entity in types_in(hint) and hint not in _ONE + _MANY:
        raise GameError(f"a rule gives `{name}` as one name or tag. Write `{name}: Entity` or `{name}: list[Entity]`.")
    return hint


def _default(parameter: inspect.Parameter) -> Any:
    """Text is converted as it would be in a level, so that `color: Color = "red"` gives a colour."""
    if not isinstance(parameter.default, str):
        return dataclasses.MISSING if parameter.default is parameter.empty else parameter.default
    try:
        return TypeAdapter(tuple[parameter.annotation], config=CONFIG).validate_python((parameter.default,))[0]  # type: ignore[name-defined]
    except ValidationError:
        raise GameError(f"the default of `{parameter.name}`, {parameter.default!r}, does not fit its type.") from None


class DeedType:
    """What the engine knows about one `@deed` function."""

    def __init__(self, function: Callable[..., Any], needs: type | None, changes: bool, varies: bool) -> None:
        self.function, self.name, self.needs, self.changes = function, function.__name__.rstrip("_"), needs, changes
        self.built_in = not is_own(function)
        self.varies = varies or not self.built_in
        """Whether its fields may be drawn, or follow vars."""
        summary, *lines = re.split(r"^(\w+): ", inspect.getdoc(function) or "", flags=re.MULTILINE)
        self.doc = " ".join(summary.split())
        self._docs = {name: " ".join(text.split()) for name, text in zip(lines[::2], lines[1::2], strict=True)}

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """Those after the world, with their types."""
        hints, found = get_type_hints(self.function, include_extras=True), []
        written = list(inspect.signature(self.function).parameters.values())
        if not written or not _is_world(hints.get(written[0].name, Any)):
            rest = ", ..." * bool(written)
            raise GameError(f"a deed is passed the world first. Write `def {self.name}(world{rest}):`.")
        for each in written[1:]:
            if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
                raise GameError(f"a rule gives {self.name} its values by name, so it cannot take `{each}`.")
            if each.name not in hints and each.default in (each.empty, None):
                cure = f"Write `{each.name}: int`, or `{each.name}: list[Entity]` for a name or tag."
                raise GameError(f"`{each.name}` of the deed {self.name} has no type, so it cannot be checked. {cure}")
            found.append(each.replace(annotation=_field_type(each.name, hints.get(each.name, type(each.default)))))
        return found

    @cached_property
    def _written(self) -> list[inspect.Parameter]:
        return [each for each in self.parameters if each.annotation is not EventEntities]

    @cached_property
    def _whole(self) -> str | None:
        """Its only parameter, if that is a dataclass. The deed's fields are then that class's."""
        alone = len(self._written) == 1 and dataclasses.is_dataclass(self._written[0].annotation)
        return self._written[0].name if alone else None

    @cached_property
    def kind(self) -> Kind:
        """Of its fields, which are checked as a component's are."""
        if self._whole:
            return kind_of(self._written[0].annotation)
        fields: dict[str, tuple[Any, Any]] = {}
        for each in self._written:
            if each.annotation not in _ONE + _MANY:
                fields[each.name] = (each.annotation, _default(each))
            elif each.default is each.empty:
                fields[each.name] = (Who, dataclasses.MISSING)
            else:
                fields[each.name] = (Who | None, each.default if isinstance(each.default, str) else None)
        return kind_of(make_component(self.name, self.doc, fields, self._docs))

    @cached_property
    def may_be_bare(self) -> bool:
        """Whether it can be written as its name alone."""
        try:
            self.kind.type()
        except (TypeError, ValueError):
            return False
        return True

    def built(self, written: Fields, random: Random, values: Mapping[str, Any], scope: Scope) -> Deed:
        """With its fields as a level wrote them, whose draws and vars are decided now."""
        kind = self.kind
        return self.given(kind.build(filled(kind, draw(written, random, values, kind.continuous), values) or {}, scope))

    def given(self, fields: Any) -> Deed:
        """With checked fields, which are an instance of `kind`."""
        values, whos = {self._whole: fields} if self._whole else {}, {}
        for each in () if self._whole else self._written:
            value = getattr(fields, each.name)
            if each.annotation not in _ONE + _MANY:
                values[each.name] = value
            elif value is not None:
                whos[each.name] = (value, each.annotation in _ONE)
        event = next((each.name for each in self.parameters if each.annotation is EventEntities), None)
        by_position = bool(self._whole) and not self.function.__code__.co_kwonlyargcount
        return Deed(self, fields, values, whos, event, by_position and not event)


@dataclasses.dataclass(frozen=True)
class Branch:
    """A list of deeds inside a deed."""

    deeds: tuple[Deed, ...] = ()
    again: bool = False
    """Whether the deed that holds it runs again afterwards."""


class Branching:
    """The fields of a deed that holds other deeds."""

    @property
    def branches(self) -> tuple[Branch, ...]:
        raise NotImplementedError


def flattened(deeds: Iterable[Deed]) -> Iterator[Deed]:
    for each in deeds:
        yield each
        for branch in each.branches:
            yield from flattened(branch.deeds)


@dataclasses.dataclass(frozen=True, eq=False)
class Deed:
    """One item of a rule's `do`."""

    type: DeedType
    fields: Any
    values: dict[str, Any]
    whos: dict[str, tuple[str, bool]]
    """By parameter, a name or tag, and whether it takes one entity at a time."""
    event_parameter: str | None
    takes_fields: bool
    """Whether it is called as `function(world, fields)`."""

    @property
    def branches(self) -> tuple[Branch, ...]:
        return self.fields.branches if isinstance(self.fields, Branching) else ()

    def is_built_in(self, *names: str) -> bool:
        """Whether it is one of these, and not a game's own of the same name."""
        return self.type.name in names and self.type.built_in

    def run(self, world: BaseWorld, entities: EventEntities) -> object:
        """Returns what the function does, which is how a built-in one says that it takes time."""
        function = self.type.function
        if self.takes_fields:
            return function(world, self.fields)
        values = {**self.values, self.event_parameter: entities} if self.event_parameter else self.values
        if not self.whos:
            return function(world, **values)
        # Each call, with those of its entities that are alive now.
        calls: list[tuple[dict[str, Any], tuple[Entity, ...]]] = [(values, ())]
        for name, (who, singly) in self.whos.items():
            found, before, calls = entities.each(world, who), calls, []
            for call, living in before:
                if not singly:
                    calls.append(({**call, name: found}, living))
                for each in found if singly else ():
                    calls.append(({**call, name: each}, (*living, each) if each.alive else living))
        for call, living in calls:
            # As in a query, an entity that an earlier call destroyed is skipped.
            if len(calls) == 1 or all(entity.alive for entity in living):
                function(world, **call)
        return None

    def values_of(self, hint: Any) -> Iterator[Any]:
        """Those of its fields that have this type."""
        kind = self.type.kind
        return (getattr(self.fields, name) for name in kind.fields if kind.hints[name] == hint)


@dataclasses.dataclass(frozen=True, eq=False)
class VaryingDeed(Deed):
    """Its values are made for each run, so they can follow vars, and no edit to one outlasts the run."""

    written: Fields
    scope: Scope

    def run(self, world: BaseWorld, entities: EventEntities) -> object:
        return self.type.built(self.written, world.random, world.values, self.scope).run(world, entities)


@overload
def deed(function: F, /) -> F: ...
@overload
def deed(*, needs: type | None = None, changes: bool = False, varies: bool = False) -> Callable[[F], F]: ...
def deed(function: Any = None, /, *, needs: type | None = None, changes: bool = False, varies: bool = False) -> Any:
    """Lets a rule call a function of the world by its name. It is still a plain function.

    Its other parameters are the deed's fields. One of type `list[Entity]` is written as a name or tag, and so is one of
    type `Entity`, for which the function is called once for each. A docstring line `name: text` describes a field.

    `varies` lets a built-in one take draws and vars, as a game's own always does.
    `needs` is a component without which it does nothing to `who`. `changes` keeps a map from packing `who` into tiles.
    """

    def mark(function: F) -> F:
        if not inspect.isfunction(function) or function.__name__ == "<lambda>":
            raise GameError("@deed goes alone above a `def`. The function's name is the word that rules use.")
        if function.__code__.co_flags & _PAUSING:
            raise GameError("a deed runs to its end at once, so it cannot use `yield` or `async`.")
        function.__deed__ = DeedType(function, needs, changes, varies)  # type: ignore[attr-defined]
        return function

    return mark if function is None else mark(function)


_PAUSING = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def deed_type(value: object) -> DeedType | None:
    """None for anything but a `@deed` function."""
    return vars(value).get("__deed__") if inspect.isfunction(value) else None
