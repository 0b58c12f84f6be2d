"""An open dialogue, and the part of a world that holds it."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, replace
from typing import NamedTuple

from tumble.core.basics import Position
from tumble.core.errors import GameError, NotFound, unknown
from tumble.core.state import shared
from tumble.gameplay.walk import stop_walks
from tumble.rules.world import SequenceWorld
from tumble.ui.dialogue_layout import Layout
from tumble.ui.dialogue_style import DialogueStyle
from tumble.visuals.wrap import wrapped


class Page(NamedTuple):
    text: str
    lines: tuple[str, ...]


def pages_of(text: str, layout: Layout) -> list[Page]:
    """One for each boxful."""
    text = unicodedata.normalize("NFC", text).expandtabs(4)
    lines = wrapped(text, layout.text[2], layout.size, layout.font, False).split("\n")
    pages, end = [], 0
    for first in range(0, len(lines), layout.lines):
        start, on_page = end, tuple(lines[first : first + layout.lines])
        for line in on_page:
            end = max(end, text.find(line, end)) + len(line)
        pages.append(Page(text[start:end].strip(), on_page))
    return [page for page in pages if page.text] or pages[:1]


@dataclass(frozen=True, repr=False)
class Dialogue:
    """What a `say` or an `ask` is showing."""

    pause: int
    """The number of the pause that waits for it."""
    layout: Layout
    speaker: str
    portrait: str | None
    pages: tuple[Page, ...]
    offered: tuple[tuple[str, int], ...]
    """The label of each choice that the vars allow, and its index among those written."""
    page: int = 0
    typed: float = 0
    """How many letters of the page show."""
    selected: int = 0
    pointer: tuple[int, int] | None = None
    """In the window. Only a pointer that moves selects a choice."""

    @property
    def text(self) -> str:
        """All of the open page, however much has been typed out."""
        return self.pages[self.page].text

    @property
    def choices(self) -> list[str]:
        """Their labels. They are on the last page."""
        return [label for label, _ in self.offered] if self.page == len(self.pages) - 1 else []

    @property
    def letters(self) -> int:
        return sum(map(len, self.pages[self.page].lines))

    @property
    def is_typing(self) -> bool:
        return bool(self.layout.style.speed) and self.typed < self.letters

    def __str__(self) -> str:
        choices = f" [{' / '.join(self.choices)}]" if self.choices else ""
        count = f" (page {self.page + 1} of {len(self.pages)})" if len(self.pages) > 1 else ""
        return f"{self.speaker}{': ' * bool(self.speaker)}{self.text!r}{choices}{count}"

    def __repr__(self) -> str:
        return f"<dialogue {self}>"


class DialogueWorld(SequenceWorld):
    dialogues: tuple[Dialogue, ...] = shared(())
    """The open one, and then those that wait their turn."""
    dialogue_style = DialogueStyle()

    @property
    def dialogue(self) -> Dialogue | None:
        """The open page's `text`, `choices` and `speaker`, or None."""
        return self.dialogues[0] if self.dialogues else None

    def set_dialogues(self, *dialogues: Dialogue) -> None:
        self.dialogues, self.halted = dialogues, bool(dialogues)

    def end_sequences(self) -> None:
        """Drops all that is under way, and gives back the controls and the camera."""
        self.sequences.clear()
        self.set_dialogues()
        self.input.unmute()
        self.view = replace(self.view, pan=None)

    def cancel(self, pause: int) -> None:
        """Drops one sequence, with its dialogue, its walks and its hold on the camera."""
        sequence = self.sequences.take(pause)
        self.set_dialogues(*(each for each in self.dialogues if each.pause != pause))
        stop_walks(self.store, pause)
        if sequence and self.view.pan and self.view.pan.number == sequence.camera:
            self.view = replace(self.view, pan=None)

    def answer(self, choice: str | None = None) -> None:
        """Input for the next tick, which turns the page, or picks a choice by its label or else the selected one."""
        if not (dialogue := self.dialogue):
            raise GameError("no dialogue is open, so there is nothing to answer. Check `world.dialogue` first.")
        if not isinstance(choice, str | None):
            raise GameError(f"answer takes the label of a choice, as text, not {choice!r}")
        # Answers that are still waiting will have changed the page.
        if choice not in (None, *dialogue.choices) and all(event[0] != "answer" for event in self.input.waiting):
            if not dialogue.choices:
                raise GameError(f"this page has no choices: {dialogue}. Go on with `world.answer()`.")
            raise NotFound(unknown("choice", choice, dialogue.choices))
        self.send(("answer", choice, None))

    def dialogue_layout(self, has_portrait: bool) -> Layout:
        style, view = self.dialogue_style, self.view
        layout = Layout(style, view.window_size, style.font or self._font, has_portrait, style.place == "top")
        if style.place == "auto" and (subject := self._subject()):
            down = view.to_window(*subject)[1]
            return replace(layout, at_top=layout.box[1] - layout.row < down < view.window_size[1])
        return layout

    def _subject(self) -> tuple[float, ...] | None:
        """The point that the box should not hide."""
        if targets := self.view.pan_targets(self.store):
            return targets[0]
        if len(players := self.store.matching("player")):
            player = self.store.entity(int(self.store.by_id(players)[0]))
            return tuple(self.shown_at(player)) if Position in player else None
        return None

    def digested_dialogues(self) -> list[object]:
        return [(each.pause, each.text, each.choices, each.page, each.typed, each.selected) for each in self.dialogues]
