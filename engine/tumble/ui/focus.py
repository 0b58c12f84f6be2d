"""What keys and pads do to widgets. A level keeps the keys that it plays with, unless the player is typing."""

import numpy as np

from tumble.core.basics import WIDGET
from tumble.core.column import ColumnOf
from tumble.core.entity import Entity
from tumble.core.input import Source
from tumble.core.keys import KEYBOARD
from tumble.core.store import Rows
from tumble.kernels import Array2D, kernel
from tumble.physics.boxes import boxes
from tumble.ui.button import Button
from tumble.ui.editing import EDITING_KEYS, Line, difference, edited, inserted
from tumble.ui.game_keys import keys_used
from tumble.ui.navigation import DIRECTIONS, WASD, is_pad, meaning, neighbour
from tumble.ui.text_input import SUBMIT, TextInput
from tumble.ui.world import InterfaceWorld
from tumble.visuals.areas import shows
from tumble.visuals.look import Layer, Look
from tumble.visuals.spaces import Eye, depth_at, to_level
from tumble.visuals.world import Click

_SHIFTS = {("key", "lshift"), ("key", "rshift")}
_WHILE_TYPING = {"enter": "choose", "escape": "leave", "tab": "next", "up": "up", "down": "down"}


@kernel
def _keep_shown(rows: Rows, masks: Rows, looks: ColumnOf[Look]) -> int:
    count = 0
    for row in rows:
        if shows(masks[row], looks[row]):
            rows[count] = row
            count += 1
    return count


def _focusable_rows(world: InterfaceWorld) -> Rows:
    """In id order."""
    store, values = world.store, world.values
    buttons = store.objects.get(Button, {})
    rows = [row for row, button in buttons.items() if button.enabled is True or button.is_enabled(values)]
    listed = np.array(rows + [row for row in store.objects.get(TextInput, ()) if row not in buttons], np.int64)
    return store.by_id(listed[: _keep_shown(listed, store.mask, store[Look])])


def focusable(world: InterfaceWorld) -> list[Entity]:
    """In id order."""
    return [world.store.entity(row) for row in _focusable_rows(world).tolist()]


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
    return None if not (focus or len(_focusable_rows(world))) else "next" if cycles else does


@kernel
def _move_to_level(rows: Rows, masks: Rows, layers: ColumnOf[Layer], eye: Eye, places: Array2D[np.float64]) -> None:
    """Takes the rows' boxes to where they are drawn, in the level's pixels."""
    for index in range(len(rows)):
        depth, width, height = depth_at(masks[rows[index]], layers[rows[index]]), places[index, 2], places[index, 3]
        x, y = to_level((places[index, 0] + width / 2, places[index, 1] + height / 2), depth, eye)
        if depth[0]:
            width, height = width / eye[2], height / eye[2]
        places[index, 0], places[index, 1] = x - width / 2, y - height / 2
        places[index, 2], places[index, 3] = width, height


def _is_covered(world: InterfaceWorld, entity: Entity) -> bool:
    x, y = world.shown_at(entity)
    under = world.pick((x, y), world.store.having(WIDGET.bit))
    return entity in under and entity not in world.reached(under)


def _move(world: InterfaceWorld, use: str, backwards: bool) -> None:
    """Passes over widgets that others cover, so that a panel in front holds the focus."""
    store, focus, rows = world.store, world.focus, _focusable_rows(world)
    if focus and focus.row not in rows:
        rows = store.by_id(np.append(rows, np.int64(focus.row)))
    places = boxes(store, rows)
    _move_to_level(rows, store.mask, store[Layer], world.view.eye, places)
    while len(rows):
        if not focus:
            index = len(rows) - 1 if backwards or use == "up" else 0
        else:
            start = int((rows == focus.row).argmax())
            index = (start + (-1 if backwards else 1)) % len(rows) if use == "next" else neighbour(places, start, use)
        if (entity := store.entity(int(rows[index]))) == focus:
            return
        if not _is_covered(world, entity):
            world.focus = entity
            return
        rows, places = np.delete(rows, index), np.delete(places, index, axis=0)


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
    if world.wanting_focus[0] != (now := (store.version, store.revision)):
        tables = (store.objects.get(cls, {}) for cls in (Button, TextInput))
        world.wanting_focus = (now, [row for table in tables for row, each in table.items() if each.focus])
    shown = tuple(sorted(store.id_at[row] for row in world.wanting_focus[1] if world.shows(row)))
    if shown != world.interface.appeared:
        if new := set(shown).difference(world.interface.appeared):
            world.focus = world.with_id(min(new))
        world.note(appeared=shown)
    if world.interface.focus and not world.focus:
        world.focus = None
