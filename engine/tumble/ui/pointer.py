"""What the pointer does to widgets and to things that can be dragged."""

import numpy as np

from tumble.core.basics import ANCHOR, WIDGET, Anchor, Position, Velocity
from tumble.core.column import Columns
from tumble.core.entity import Entity
from tumble.core.input import LEFT_BUTTON
from tumble.core.store import Rows
from tumble.kernels import kernel
from tumble.physics.components import CENTER
from tumble.physics.hud import Hud
from tumble.ui.button import Button
from tumble.ui.dragging import DRAGGABLE, FOLLOW_POINTER, Drag, Draggable, Drop, FollowPointer
from tumble.ui.text_input import TextInput
from tumble.ui.world import InterfaceWorld, mask_of
from tumble.visuals.areas import Point
from tumble.visuals.look import Layer
from tumble.visuals.spaces import Eye, depth_at, depth_of, to_own_space
from tumble.visuals.world import Click

_HAS_ANCHOR = ANCHOR.bit
_LEAST_DRAG = 2.0
"""Pixels. A hand shakes by less in a click."""


def _seen_by(world: InterfaceWorld, entity: Entity, point: Point) -> Point:
    """A point of the level in the space that the entity's position is in."""
    return to_own_space(point, depth_of(entity), world.view.eye)


def press_on(world: InterfaceWorld, click: Click, point: Point) -> bool:
    """Takes from the click all that a widget covers. Returns whether the game should not hear of the press."""
    click[:] = world.reached(click)
    click.refuses = world.is_disabled
    top, world.focus = click[-1] if click else None, None
    mask = mask_of(top) if top else 0
    if not top or mask & FOLLOW_POINTER.bit:
        return False
    if mask & DRAGGABLE.bit and not world.is_disabled(top):
        _pick_up(world, top, point)
        return False
    if not mask & WIDGET.bit:
        return False
    if TextInput in top:
        _place_caret(world, top, point)
    elif Button not in top:
        return Hud in top
    elif world.is_disabled(top):
        click.pop()
    else:
        world.note(pressed=top.id, pressed_with=LEFT_BUTTON, pressed_at=world.tick)
    return True


def _place_caret(world: InterfaceWorld, entity: Entity, point: Point) -> None:
    field = entity[TextInput]
    text, x = field.text(world.values), _seen_by(world, entity, point)[0] - world.center(entity).x + field.size[0] / 2
    places = field.visible_part(text, len(text), world.level.font)
    world.note(focus=entity.id, caret=min(places, key=lambda at: abs(places[at] - x)))


def _pick_up(world: InterfaceWorld, entity: Entity, point: Point) -> None:
    let_go(world, point)
    start, was_front = (entity.position.x, entity.position.y), entity[Layer].front if Layer in entity else None
    world.note(drag=Drag(entity.id, start, _seen_by(world, entity, point), was_front))
    world.change(entity, layer={"front": True})


def carry(world: InterfaceWorld, point: Point) -> None:
    drag, entity = world.interface.drag, world.dragged
    if not (drag and entity and Draggable in entity):
        return
    x, y = _seen_by(world, entity, point)
    across, down = x - drag.grip[0], y - drag.grip[1]
    if not drag.moved:
        if max(abs(across), abs(down)) < _LEAST_DRAG:
            return
        world.note(drag=drag._replace(moved=True))
    entity.position = (drag.start[0] + across, drag.start[1] + down)
    if Velocity in entity:
        entity.velocity = (0, 0)


def let_go(world: InterfaceWorld, point: Point) -> None:
    carry(world, point)
    drag, entity = world.interface.drag, world.dragged
    if drag and entity:
        world.change(entity, layer=False if drag.was_front is None else {"front": drag.was_front})
        if drag.moved and Draggable in entity:
            targets = Click(world.reached([other for other in world.under(*point) if other != entity], grabbing=False))
            world.drops.append(Drop(entity, drag.start, (entity.position.x, entity.position.y), targets))
    if drag:
        world.note(drag=None)


def send_back(world: InterfaceWorld) -> None:
    """Returns what was dropped to where it came from, unless the game has moved it since."""
    for drop in world.drops:
        entity = drop.entity
        back = entity[Draggable].back if entity.alive and Draggable in entity else "never"
        if (back == "always" or (back == "on_miss" and not drop.taken)) and tuple(entity.position) == drop.end:
            entity.position = drop.start
    world.drops.clear()


@kernel
def _follow(
    rows: Rows, masks: Rows, columns: Columns[FollowPointer, Position, Anchor, Layer], point: Point, eye: Eye
) -> None:
    followers, positions, anchors, layers = columns
    for row in rows:
        x, y = to_own_space(point, depth_at(masks[row], layers[row]), eye)
        grid = followers[row].grid
        if grid > 0:
            inward = 0.5 if masks[row] & _HAS_ANCHOR and anchors[row].point == CENTER else 0.0
            x, y = (np.floor(x / grid) + inward) * grid, (np.floor(y / grid) + inward) * grid
        positions[row].x, positions[row].y = x, y


def follow_pointer(world: InterfaceWorld, point: Point) -> None:
    store = world.store
    columns = store.columns(FollowPointer, Position, Anchor, Layer)
    _follow(store.having(FOLLOW_POINTER.bit), store.mask, columns, (point[0], point[1]), world.view.eye)
