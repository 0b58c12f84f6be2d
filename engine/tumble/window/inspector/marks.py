"""What the inspector draws on the game itself: hitboxes, velocities and contacts."""

import math
from collections.abc import Iterator

import numpy as np

from tumble.core.basics import POSITION, VELOCITY, Widget
from tumble.core.box import Rect
from tumble.core.entity import Entity
from tumble.core.store import Records, Rows
from tumble.core.values import Color
from tumble.physics.boxes import box_of, boxes
from tumble.physics.components import BODY, CIRCLE, HITBOX, ONE_WAY, SOLID, TILE_LAYER, Hitbox, Solid
from tumble.physics.contact import Contact
from tumble.physics.hud import HUD
from tumble.physics.tiles import Tiles
from tumble.physics.touch_query import contact_of, touches_between
from tumble.render import quads
from tumble.render.canvas import Canvas, Point
from tumble.render.quads import QUAD
from tumble.ui.theme import ACCENT, DARK
from tumble.visuals.look import LAYER, Layer, Look
from tumble.visuals.shape import Bar, Shape
from tumble.visuals.sprite import Sprite
from tumble.visuals.text import Text
from tumble.world.world import World

COLORS: dict[str, Color] = {
    "solid": (96, 175, 255, 255),
    "one-way": (196, 148, 255, 255),
    "body": (110, 240, 150, 255),
    "other": (255, 160, 80, 255),
    "velocity": (255, 255, 255, 255),
    "contact": (255, 80, 120, 255),
}
SHADE: Color = (10, 11, 22, 90)
MOST_MOVERS = 100
"""With more in view, only the named and the selected get an arrow and contacts. A crowd's would hide everything."""
MOST_CONTACTS = 128
ARROW_SECONDS = 0.2
REACH = 4
"""By how many of the window's pixels a click may miss."""
_BODY, _OTHER = 2, 3
_OUTLINES = np.frombuffer(b"".join(quads.shape((0, 0, 0, 0), (*c[:3], 44), c) for c in COLORS.values()), QUAD)


def _roles(world: World, rows: Rows) -> Rows:
    """Each row's place in COLORS."""
    masks, one_way = world.store.mask[rows], world.store[Solid]["kind"][rows] == ONE_WAY
    return np.where(masks & SOLID, one_way, np.where(masks & BODY, _BODY, _OTHER))


def _is_unseen(entity: Entity) -> bool:
    look = entity.get(Look) or Look()
    pictures = (Shape, Sprite, Text, Bar, Widget)
    return not (look.visible and look.opacity and any(picture in entity for picture in pictures))


def under(world: World, x: float, y: float) -> list[Entity]:
    """What is at a point of the window, front first, then what is near it. What does not show comes last."""
    point = world.view.to_level(x, y)
    found = [entity for reach in (0.0, REACH) for entity in world.pick(point, reach=reach, inspects=True)]
    return sorted(dict.fromkeys(found), key=_is_unseen)


def contacts_of(world: World, rows: Rows) -> list[Contact]:
    """Whatever these rows touched in the latest step, whether or not a rule asks about it."""
    found = touches_between(world.space, np.sort(rows), world.store.having(HITBOX))
    contacts = (contact_of(world.space, touch) for touch in found[:MOST_CONTACTS])
    return [contact for contact in contacts if contact.a.alive and contact.b.alive]


def _meeting_point(a: Rect, b: Rect, normal: Point, round_a: bool) -> Point:
    """The point of `a` that is farthest into `b`."""

    def along(axis: int) -> float:
        low, size = a[axis], a[axis + 2]
        if round_a:
            return low + size / 2 * (1 - normal[axis])
        if abs(normal[axis]) > 1e-6:
            return low + size * (normal[axis] < 0)
        return (max(low, b[axis]) + min(low + size, b[axis] + b[axis + 2])) / 2

    return (along(0), along(1))


class Marks:
    """One frame's. It draws in the screen's pixels, so that the level and the HUD take one pass."""

    def __init__(self, world: World, canvas: Canvas) -> None:
        self.world, self.level = world, canvas.level
        self.screen = Canvas(canvas.art, canvas.projection, 1.0, drawn=canvas.drawn)
        self.unit = canvas.menu.scale

    def _placed(self, rows: Rows, found: Records) -> Records:
        """Boxes of these rows, or of one row, where the picture has them."""
        projection, hud = self.level.projection, (self.world.store.mask[rows] & HUD.bit != 0)[:, None]
        found[:, :2] -= self.world.space.travel(rows) * projection.lag
        layers, layered = self.world.store[Layer][rows], (self.world.store.mask[rows] & LAYER.bit != 0)[:, None]
        parallax = np.where(layered & ~hud, np.stack((layers["parallax_x"], layers["parallax_y"]), axis=1), 1.0)
        found[:, :2] += (1 - parallax) * (projection.left, projection.top)
        found *= np.where(hud, projection.hud_scale, projection.scale)
        found[:, :2] += np.where(hud, 0.0, self.level.origin)
        return found

    def _box(self, entity: Entity) -> Rect:
        x, y, width, height = self._placed(np.array([entity.holder], np.int64), np.array([box_of(entity)], float))[0]
        return (x, y, width, height)

    def _outline(self, found: Records, roles: Rows, forms: Rows | int) -> None:
        made = _OUTLINES.take(np.broadcast_to(roles, len(found)))
        corner = found[:, :2].round()
        made["x"], made["y"] = corner.T
        made["width"], made["height"] = np.maximum(1, (found[:, :2] + found[:, 2:]).round() - corner).T
        made["form"], made["line_width"] = forms, max(1, round(self.unit)) + (roles == _BODY)
        self.screen.drawn.append(made.tobytes())

    def _colliders(self, row: int, tiles: Tiles) -> Iterator[tuple[Records, int]]:
        """For each collider of each type of tile in view, the boxes of its copies, and its form."""
        store, projection, size = self.world.store, self.level.projection, np.array(tiles.size)
        corner, camera = store.positions[row], (0, 0) if store.has(row, HUD) else (projection.left, projection.top)
        start = np.multiply(camera, LAYER.read(store, row, "parallax") if store.has(row, LAYER) else 1.0)
        left, top = np.maximum(0, (start - corner - tiles.overhang) // size - 1).astype(int)
        right, bottom = np.maximum(0, (start - corner + self.level.size + tiles.overhang) // size + 2).astype(int)
        cells = tiles.cells[top:bottom, left:right]
        for number in np.unique(cells[cells > 0]).tolist():
            places = (np.argwhere(cells == number)[:, ::-1] + (left, top)) * size + corner
            for *box, form in tiles.palette[number - 1].colliders:
                yield np.pad(places, ((0, 0), (0, 2))) + box, int(form)

    def _arrow(self, start: Point, angle: float, length: float, color: Color) -> None:
        tip, barb = (start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length), 5 * self.unit
        ends = [
            (tip[0] - math.cos(angle + turn) * barb, tip[1] - math.sin(angle + turn) * barb) for turn in (-0.5, 0.5)
        ]
        for end in (start, *ends):
            self.screen.line(tip, end, color, 1.5 * self.unit)

    def draw(self, selected: Entity | None) -> None:
        world, store, screen = self.world, self.world.store, self.screen
        screen.rect((0, 0, *screen.size), SHADE)
        for row, tiles in store.objects.get(Tiles, {}).items():
            for found, form in self._colliders(row, tiles) if store.mask[row] & TILE_LAYER else ():
                self._outline(
                    self._placed(np.array([row], np.int64), found), _roles(world, np.array([row], np.int64)), form
                )

        rows = store.having(POSITION.bit)
        rows = rows[(store.mask[rows] & TILE_LAYER == 0) & (store.mask[rows] & (HITBOX | VELOCITY.bit) != 0)]
        found = self._placed(rows, boxes(store, rows))
        shown = ((found[:, :2] <= screen.size) & (found[:, :2] + found[:, 2:] >= 0)).all(axis=1)
        rows, found = rows[shown], found[shown]
        boxed, hitboxes = store.mask[rows] & HITBOX != 0, store[Hitbox]
        forms = np.where(hitboxes["radius"][rows] > 0, CIRCLE, hitboxes["slope"][rows])
        self._outline(found[boxed], _roles(world, rows[boxed]), forms[boxed])

        if selected and POSITION.type in selected:
            (x, y, width, height), pad = self._box(selected), 3 * self.unit
            box = (x - pad, y - pad, width + 2 * pad, height + 2 * pad)
            screen.rect(box, outline=ACCENT, width=2 * self.unit, corner=pad)
        moving = np.flatnonzero(store.mask[rows] & VELOCITY.bit)
        if len(moving) > MOST_MOVERS:
            wanted = [*store.named.values(), *([selected.holder] if selected else [])]
            moving = moving[np.isin(rows[moving], wanted)][:MOST_MOVERS]
        self._draw_motion(rows[moving], found[moving, :2] + found[moving, 2:] / 2)

    def _draw_motion(self, rows: Rows, middles: Records) -> None:
        world, unit = self.world, self.unit
        for (x, y), (across, down) in zip(middles.tolist(), world.store.velocities[rows].tolist(), strict=True):
            length = math.hypot(across, down) * ARROW_SECONDS * self.level.scale
            if 1 <= length < math.inf:
                self._arrow((x, y), math.atan2(down, across), min(length, 160 * unit), COLORS["velocity"])
        # A floor of many tiles is one mark.
        for a, b, normal, _ in {(c.a, c.normal): c for c in contacts_of(world, rows)}.values():
            point = _meeting_point(self._box(a), self._box(b), normal, bool(a[Hitbox].radius))
            if any(normal):
                self._arrow(point, math.atan2(normal[1], normal[0]), 12 * unit, COLORS["contact"])
            self.screen.circle(point, 3 * unit, COLORS["contact"], DARK)
