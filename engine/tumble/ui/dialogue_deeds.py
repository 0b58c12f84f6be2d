"""The deeds `say` and `ask`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)

from tumble.core.component import component
from tumble.core.deeds import Branch, Branching, deed
from tumble.core.errors import unknown
from tumble.core.values import listed, scope_of
from tumble.core.variable import bound_names, draw, fill
from tumble.rules.conditions import Condition, holds
from tumble.rules.sequences import Pause
from tumble.ui.dialogue import Dialogue, DialogueWorld, pages_of
from tumble.visuals.sprite import ImageFile

CHOICE_KEYS = {
    "if": "Offers it only while the vars have these values.",
    "do": "What choosing it does: one deed, or a list of them.",
    "again": "With `true`, asks the question again afterwards, as a shop does.",
}


def _with_known_vars(text: str, info: ValidationInfo) -> str:
    known = scope_of(info).known.get("var")
    if known is not None and (strangers := bound_names(text) - set(known)):
        raise ValueError(unknown("var", min(strangers), known) + " (For a plain brace, double it: {{.)")
    return text


Speech = Annotated[str, AfterValidator(_with_known_vars)]
_WrittenPage = str | dict[Literal["one_of"], list[str]]


def _text_or_draw(page: Any, check: ValidatorFunctionWrapHandler) -> Any:
    options = page.get("one_of") if isinstance(page, dict) and len(page) == 1 else None
    return {"one_of": list(map(check, options))} if options and isinstance(options, list) else check(page)


Pages = Annotated[
    tuple[Annotated[Speech, WrapValidator(_text_or_draw)], ...],
    Field(min_length=1),
    BeforeValidator(listed, json_schema_input_type=_WrittenPage | list[_WrittenPage]),
]


@dataclass(frozen=True, kw_only=True)
class Choice(Branch):
    label: str
    condition: Condition | None = None


@component
class Say:
    text: Pages
    """One page or a list of them, each with any `{var}`, or a `one_of`. One too long for the box runs on to more."""
    speaker: Speech = ""
    """A name to show above it."""
    portrait: ImageFile | None = None
    """An image to show beside it."""


@component
class Ask(Say, Branching):
    choices: Annotated[Any, WithJsonSchema({"part": "choices"})] = field(default=())
    """Each label, with the deeds that it leads to, or with `if`, `do` and `again`."""

    @property
    def branches(self) -> tuple[Choice, ...]:
        return tuple(self.choices)


def _offered(choices: tuple[Choice, ...], values: Mapping[str, Any]) -> tuple[tuple[str, int], ...]:
    allowed = ((each, index) for index, each in enumerate(choices) if holds(each.condition or {}, values))
    return tuple((fill(each.label, values, as_text=True), index) for each, index in allowed)


def _open(world: DialogueWorld, said: Say, choices: tuple[Choice, ...] = ()) -> Pause:
    speaker = fill(said.speaker, world.values, as_text=True)
    portrait = said.portrait or world.dialogue_style.portraits.get(speaker)
    layout = world.dialogue_layout(portrait is not None)
    texts = draw(said.text, world.random, world.values)
    pages = tuple(page for text in texts for page in pages_of(fill(text, world.values, as_text=True), layout))
    pause = world.sequences.pause()
    dialogue = Dialogue(pause.number, layout, speaker, portrait, pages, _offered(choices, world.values))
    world.set_dialogues(*world.dialogues, dialogue)
    return pause


@deed
def say(world: DialogueWorld, said: Say) -> Pause:
    """Shows text in the dialogue box. Play stands still until the player has read it."""
    return _open(world, said)


@deed
def ask(world: DialogueWorld, asked: Ask) -> Pause:
    """As `say`, and then offers choices: `ask: {text: "Go?", choices: {"Yes": {set: {quest: true}}, "No": []}}`."""
    return _open(world, asked, asked.branches)
