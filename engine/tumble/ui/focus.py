"""What keys and pads do to widgets. A level keeps the keys that it plays with, unless the player is typing."""

import numpy as np

from tumble.core.basics import WIDGET
from tumble.core.entity import Entity
from tumble.core.input import Source
from tumble.core.keys import KEYBOARD
from tumble.physics.boxes import boxes
from tumble.physics.hud import Hud
from tumble.ui.button import Button
from tumble.ui.editing import EDITING_KEYS, Line, difference, edited, inserted
from tumble.ui.game_keys import keys_used
from tumble.ui.navigation import DIRECTIONS, WASD, Box, is_pad, meaning, neighbour
from tumble.ui.text_input import SUBMIT, TextInput
from tumble.ui.world import InterfaceWorld
from tumble.visuals.world import Click

_SHIFTS = {("key", "lshift"), ("key", "rshift")}
_WHILE_TYPING = {"enter": "choose", "escape": "leave", "tab": "next", "up": "up", "down": "down"}


def focusable(world: InterfaceWorld) -> list[Entity]:
    """In id order."""
    store = world.store
    rows = {*store.objects.get(Button, ()), *store.objects.get(TextInput, ())}
    shown = (store.entity(row) for row in sorted(rows, key=store.id_at.__getitem__) if world.shows(row))
    return [entity for entity in shown if not world.is_disabled(entity)]


def use_of(world: InterfaceWorld, key: str) -> str | None:
    """What a key does to the widgets: a direction, "next", "choose", "leave" or "edit". None if it is the game's."""
    if not world.store.used & WIDGET.bit or world.widgets_wait:
        return None
    focus, typing, does = world.focus, world.typing is not None, meaning(key)
    if typing and key in KEYBOARD:
        return _WHILE_TYPING.get(key, "edit")
    if focus and (key == "enter" or (is_pad(key) and does == "choose")):
        return "choose"
    if focus and is_pad(key) and key.endswith("_b"):
        return "leave"
    cycles = key == "tab" or (is_pad(key) and key.endswith("_back"))
    if not (cycles or (does in DIRECTIONS and key not in WASD) or (focus and key == "space")):
        return None
    used = set() if typing else keys_used(world, now=True)
    # A pad steers in place of whichever keys the level steers with.
    rivals = {other for other in used if is_pad(key) or other in DIRECTIONS}
    if key in used or (does in DIRECTIONS and any(meaning(other) in DIRECTIONS for other in rivals)):
        return None
    return None if not (focus or focusable(world)) else "next" if cycles else does


def _on_screen(world: InterfaceWorld, entities: list[Entity]) -> list[Box]:
    """In the level's pixels."""
    found: list[Box] = []
    sizes = boxes(world.store, np.array([entity.row for entity in entities], np.int64))[:, 2:].tolist()
    for entity, size in zip(entities, sizes, strict=True):
        (x, y), zoom = world.shown_at(entity), world.view.camera.zoom if Hud in entity else 1.0
        width, height = size[0] / zoom, size[1] / zoom
        found.append((x - width / 2, y - height / 2, width, height))
    return found


def _is_covered(world: InterfaceWorld, entity: Entity) -> bool:
    x, y = world.shown_at(entity)
    under = world.pick((x, y), world.store.having(WIDGET.bit))
    return entity in under and entity not in world.reached(under)


def _move(world: InterfaceWorld, use: str, backwards: bool) -> None:
    """Passes over widgets that others cover, so that a panel in front holds the focus."""
    focus, options = world.focus, focusable(world)
    if focus and focus not in options:
        options = sorted([*options, focus], key=lambda entity: entity.id)
    places = _on_screen(world, options)
    while options:
        if not focus:
            index = len(options) - 1 if backwards or use == "up" else 0
        elif use == "next":
            index = (options.index(focus) + (-1 if backwards else 1)) % len(options)
        else:
            index = neighbour(places, options.index(focus), use)
        if options[index] == focus:
            return
        if not _is_covered(world, options[index]):
            world.focus = options[index]
            return
        del options[index], places[index]


def _choose(world: InterfaceWorld, focus: Entity, source: Source) -> None:
    if TextInput in focus:
        world.emit(SUBMIT, focus)
        if not focus[TextInput].focus:
            world.focus = None
    elif not (world.is_disabled(focus) or _is_covered(world, focus)):
        world.note(pressed=focus.id, pressed_with=source, pressed_at=world.tick)
        world.clicks.append(click := Click([focus]))
        click.refuses = world.is_disabled


def press_key(world: InterfaceWorld, source: Source, down: set[Source]) -> bool:
    """Returns whether the widgets took it. An action counts as its first key."""
    sort, name = source
    key = name if sort == "key" else next(iter(world.input.controls.get(name, ())), "")
    use, focus, line = use_of(world, key), world.focus, world.typing
    if use is None:
        if focus and not line and meaning(key) in DIRECTIONS:
            # The player has gone back to steering, and will expect the other keys to be the game's too.
            world.focus = None
    elif use == "edit":
        if line and key in EDITING_KEYS:
            _write(world, edited(line, key))
    elif use == "leave":
        world.focus = None
    elif use != "choose":
        _move(world, use, backwards=not down.isdisjoint(_SHIFTS))
    elif focus:
        _choose(world, focus, source)
    # Shift has to stay down for a Tab in a later tick.
    return use is not None and source not in _SHIFTS


def _write(world: InterfaceWorld, line: Line) -> None:
    assert world.focus
    var = world.focus[TextInput].var
    world.note(caret=line[1])
    (world.settings if var in world.settings else world.vars)[var] = line[0]


def type_text(world: InterfaceWorld, text: str) -> None:
    if (focus := world.focus) and (line := world.typing):
        _write(world, inserted(line, text, focus[TextInput].max_length))


def replace_text(world: InterfaceWorld, text: str, caret: int) -> None:
    """For a host that does the editing itself, as a browser does."""
    if (focus := world.focus) and (line := world.typing):
        rest, new = difference(line[0], text)
        result = inserted(rest, new, focus[TextInput].max_length)
        world.input.typed += new
        _write(world, (text, caret) if result[0] == text else result)


def focus_newcomers(world: InterfaceWorld) -> None:
    """Gives the focus to a widget with `focus: true` that has just appeared."""
    store = world.store
    if world.wanting_focus[0] != store.version:
        tables = (store.objects.get(cls, {}) for cls in (Button, TextInput))
        world.wanting_focus = (store.version, [row for table in tables for row, each in table.items() if each.focus])
    shown = tuple(sorted(store.id_at[row] for row in world.wanting_focus[1] if world.shows(row)))
    if shown != world.interface.appeared:
        if new := set(shown).difference(world.interface.appeared):
            world.focus = world.with_id(min(new))
        world.note(appeared=shown)
    if world.interface.focus and not world.focus:
        world.focus = None
