"""Works an open dialogue from keys, pads, the pointer and `world.answer`."""

from dataclasses import replace

from tumble.core.keys import KEYS
from tumble.ui.dialogue import Dialogue, DialogueWorld
from tumble.ui.navigation import meaning


def _meaning(*uses: str) -> frozenset[str]:
    return frozenset(key for key in KEYS if meaning(key) in uses)


GO_ON, _PREVIOUS, _NEXT = _meaning("choose"), _meaning("up", "left"), _meaning("down", "right")
_SOUND_EVERY = 0.07
"""Seconds."""


def run_dialogue(world: DialogueWorld) -> None:
    """Runs first in each tick of a dialogue, and takes the input that it uses away from the game."""
    keys, clicks = world.input, world.input.clicks
    go_on = keys.take(GO_ON | {*world.dialogue_style.keys})
    keys.take({"mouse_left"})
    keys.clicks = ()
    # These stay held, so that the player can walk away as the box closes.
    step = keys.take(_NEXT, held=False) - keys.take(_PREVIOUS, held=False)
    for label in keys.answers:
        if (dialogue := world.dialogue) and label in (None, *dialogue.choices):
            _turn(world, dialogue, dialogue.selected if label is None else dialogue.choices.index(label))
    if keys.answers or not (dialogue := world.dialogue):
        return

    pointer = _in_window(world, keys.pointer)
    if dialogue.is_typing:
        typed = dialogue.letters if go_on or clicks else _typed_on(world, dialogue)
        _show(world, replace(dialogue, typed=typed, pointer=pointer))
        return
    selected = dialogue.selected
    if dialogue.choices:
        selected = (selected + step) % len(dialogue.choices)
        under = _choice_at(dialogue, _in_window(world, clicks[0]) if clicks else pointer)
        if under is not None and (clicks or dialogue.pointer not in (None, pointer)):
            selected = under
        clicks = clicks if under is not None else ()
    if go_on or clicks:
        _turn(world, dialogue, selected)
    elif (selected, pointer) != (dialogue.selected, dialogue.pointer):
        _show(world, replace(dialogue, selected=selected, pointer=pointer))


def _in_window(world: DialogueWorld, point: tuple[float, float]) -> tuple[int, int]:
    x, y = (max(-1e6, min(1e6, part)) for part in world.view.to_window(*point))
    return round(x), round(y)


def _choice_at(dialogue: Dialogue, point: tuple[int, int]) -> int | None:
    (x, y), (_, rows) = point, dialogue.layout.choices(dialogue.choices, dialogue.selected)
    return next((n for n, (left, top, w, h) in rows.items() if left <= x <= left + w and top <= y < top + h), None)


def _typed_on(world: DialogueWorld, dialogue: Dialogue) -> float:
    style = dialogue.layout.style
    if style.sound and world.tick % max(1, world.ticks(_SOUND_EVERY)) == 0:
        world.sounds.append(style.sound)
    return dialogue.typed + style.speed * world.dt


def _show(world: DialogueWorld, dialogue: Dialogue) -> None:
    world.set_dialogues(dialogue, *world.dialogues[1:])


def _turn(world: DialogueWorld, dialogue: Dialogue, selected: int) -> None:
    """Shows the next page, or closes the box and goes on with the deeds."""
    if dialogue.page + 1 < len(dialogue.pages):
        _show(world, replace(dialogue, page=dialogue.page + 1, typed=0))
        return
    waiting = world.dialogues[1:]
    # A conversation is finished before one that was waiting begins.
    world.set_dialogues()
    try:
        world.resume(dialogue.pause, dialogue.offered[selected][1] if dialogue.offered else None)
    finally:
        world.set_dialogues(*world.dialogues, *waiting)
