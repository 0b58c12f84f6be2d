"""Gives a tick's input to the widgets, in the order that it came, before the game sees what is left."""

from tumble.core.basics import WIDGET
from tumble.core.input import LEFT_BUTTON, Source
from tumble.ui.dragging import DRAGGABLE, FOLLOW_POINTER
from tumble.ui.focus import focus_newcomers, press_key, replace_text, type_text
from tumble.ui.pointer import carry, follow_pointer, let_go, press_on
from tumble.ui.world import InterfaceWorld

INTERFACE = WIDGET.bit | DRAGGABLE.bit | FOLLOW_POINTER.bit


def run_interface(world: InterfaceWorld) -> None:
    keys = world.input
    focus_newcomers(world)
    if keys.events:
        _handle_events(world)
    if world.interface.drag:
        carry(world, keys.pointer)
    if world.store.used & FOLLOW_POINTER.bit:
        # What a click builds must stand where the click was, though the pointer may have gone on.
        follow_pointer(world, keys.clicks[-1] if keys.clicks else keys.pointer)


def _handle_events(world: InterfaceWorld) -> None:
    keys, clicks = world.input, iter(world.clicks[:])
    pointer, down = keys.pointer_before, set(keys.down - keys.pressed)
    taken: set[Source] = set()
    for sort, first, second in keys.events:
        source = (sort, first)
        if sort in ("point", "click"):
            pointer = (first, second)
            if sort == "click" and (click := next(clicks, None)) is not None and press_on(world, click, pointer):
                taken.add(LEFT_BUTTON)
        elif sort == "text":
            type_text(world, first)
        elif sort == "edit":
            replace_text(world, first, second)
        elif sort not in ("key", "action"):
            continue
        elif not second:
            down.discard(source)
            if source == world.interface.pressed_with:
                world.note(pressed_with=None)
            if source == LEFT_BUTTON:
                let_go(world, pointer)
        elif source in keys.pressed:
            down.add(source)
            if source != LEFT_BUTTON and press_key(world, source, down):
                taken.add(source)
    if taken:
        keys.withhold(taken)
