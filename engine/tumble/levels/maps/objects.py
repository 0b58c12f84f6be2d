"""Objects to entities."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from tumble.core.basics import Anchor
from tumble.core.blueprint import Blueprint
from tumble.core.errors import LevelError, Place
from tumble.core.kind import kind_of
from tumble.core.values import WHITE
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.derived import Derived
from tumble.levels.maps.limits import MAX_CORNERS
from tumble.levels.maps.outlines import Outline, Point, bounds, turning
from tumble.levels.maps.overrides import Keys, merged, overrides
from tumble.levels.maps.plan import MapLayer, MapObject, Plan
from tumble.levels.maps.prefab_mapping import Material, PrefabMapping, literal
from tumble.levels.maps.scenery import SOLID, as_tile, built, is_still
from tumble.levels.maps.snapping import Snap
from tumble.physics.components import BOX, CIRCLE, Hitbox, Slope
from tumble.physics.tiles import Collider
from tumble.visuals.look import LAYER, LOOK
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE
from tumble.visuals.tiles import TileLook

HITBOX = kind_of(Hitbox)
NOTHING = Blueprint()
_OPEN = "a polyline, which has no inside. End it where it starts"
_INTRICATE = f"too intricate. Draw it with at most {MAX_CORNERS} corners, and no sides that cross or nearly meet"


def colliders_for(outlines: list[Outline], solid: bool, title: str, place: Place) -> list[Collider]:
    """Exact where possible. Otherwise a solid is approximated, and anything else gets its bounding box."""
    colliders = []
    for outline in outlines:
        pieces = outline.colliders()
        if pieces is None and solid and (pieces := outline.approximated()) is None:
            refuse(place, f"{title} is solid, but its shape is {_OPEN if outline.kind == 'polyline' else _INTRICATE}.")
        colliders += [bounds(outline.points)] if pieces is None else pieces
    return colliders


def has_art(prefab: Blueprint) -> bool:
    return SPRITE in prefab.data or SHAPE in prefab.data


def has_size(prefab: Blueprint) -> bool:
    """Whether its hitbox has a size already, of its own or from what it shows."""
    fields = (*prefab.data.get(HITBOX, ()), *prefab.data.get(SHAPE, ()))
    return SPRITE in prefab.data or "size" in fields or "radius" in fields


def layer_keys(map_layer: MapLayer, order: int, prefab: Blueprint, visible: bool = True, opacity: float = 1.0) -> Keys:
    """The `look` and `layer` that a layer gives to what is on it, where the prefab does not say.

    Only `front` layers have an order above 0.
    """
    wanted = {
        LOOK: {
            "visible": (map_layer.visible and visible, True),
            "opacity": (map_layer.opacity * opacity, 1.0),
            "tint": (list(map_layer.tint), list(WHITE)),
        },
        LAYER: {"order": (order, 0), "front": (order > 0, False), "parallax": (list(map_layer.parallax), [1.0, 1.0])},
    }
    keys = {
        kind.key: {n: v for n, (v, usual) in fields.items() if v != usual and n not in prefab.data.get(kind, ())}
        for kind, fields in wanted.items()
    }
    return {key: fields for key, fields in keys.items() if fields}


def _middle(box: Collider) -> Point:
    return (box.x + box.width / 2, box.y + box.height / 2)


def _pose(look: TileLook | None, angle: float) -> tuple[float, bool, bool]:
    """The angle and the two flips of a Look, which has no diagonal flip."""
    if look and look.flip_diagonal:
        return angle + 90, look.flip_y, not look.flip_x
    return (angle, look.flip_x, look.flip_y) if look else (angle, False, False)


def _place(obj: MapObject, map_layer: MapLayer) -> Point:
    return (map_layer.offset[0] + obj.at[0], map_layer.offset[1] + obj.at[1])


def _corners(plan: Plan) -> Iterator[Point]:
    """The corners of every object that has no picture."""
    for map_layer in plan.layers:
        for obj in (obj for obj in map_layer.objects if not obj.piece.look):
            move = turning(obj.angle)
            left, top = _place(obj, map_layer)
            yield from ((left + x, top + y) for each in obj.piece.outlines for x, y in each.mapped(move).points)


class ObjectKeys:
    """The keys that fit a prefab to one object."""

    def __init__(self, obj: MapObject, prefab: Blueprint, mapping: PrefabMapping) -> None:
        self.obj, self.prefab, self.context = obj, prefab, mapping.context
        self.turn = turning(obj.angle)
        self.box = bounds(Outline.of(obj.piece.box).mapped(self.turn).points)
        self.share = 0.5 if (built(prefab, Anchor, self.context) or Anchor()).point == "center" else 0.0
        self.origin = (self.box.x + self.share * self.box.width, self.box.y + self.share * self.box.height)
        """Where the entity's position is, from the object's."""

    def offset(self, box: Collider) -> list[float]:
        x, y = box.x + self.share * box.width, box.y + self.share * box.height
        return [round(x - self.origin[0], 9), round(y - self.origin[1], 9)]

    def colliders(self, solid: bool, snap: Callable[[Outline], Outline]) -> list[Collider]:
        """`snap` lines a bare shape up with the map. A tile's colliders line up with the tile."""
        obj = self.obj
        outlines = [each.mapped(self.turn) for each in obj.piece.outlines or (Outline.of(obj.piece.box),)]
        if solid and obj.piece.outlines:
            if obj.piece.look:
                snap = Snap(point for each in (Outline.of(self.box), *outlines) for point in each.points)
            outlines = list(map(snap, outlines))
        pieces = colliders_for(outlines, solid, obj.title, obj.place)
        if len(pieces) <= 1 or is_still(self.prefab):
            return pieces
        if solid:
            problem = "is solid and does more than stand there, so it must be one box, circle or slope"
            refuse(obj.place, f"{obj.title} {problem}. Simplify its shape.")
        return [bounds(point for outline in outlines for point in outline.points)]

    def hitbox(self, box: Collider) -> Keys:
        fields: Keys = {"radius": box.width / 2} if box.form == CIRCLE else {"size": [box.width, box.height]}
        if box.form not in (BOX, CIRCLE):
            fields["slope"] = get_args(Slope)[box.form - 1]
        return {"hitbox": fields | ({"offset": self.offset(box)} if any(self.offset(box)) else {})}

    def art(self, hitbox: Collider | None, derived: Derived) -> Keys:
        look, prefab = self.obj.piece.look, self.prefab
        angle, flip_x, flip_y = _pose(look, self.obj.angle)
        pose = {name: v for name, v in {"angle": angle, "flip_x": flip_x, "flip_y": flip_y}.items() if v}
        keys: Keys = {"look": pose} if pose else {}
        if has_art(prefab) or look is None:
            # A shape with no size is drawn as the hitbox, which has been turned already.
            return {**self.obj.extra, **(keys if hitbox is None else {})}
        width, height = look.box[2:][:: -1 if look.flip_diagonal else 1]
        x, y = self.turn(*_middle(Collider(*look.box)))
        if hitbox is None and pose and (own := as_tile(prefab, self.context, (width, height)).colliders):
            hitbox = own[0]._replace(x=own[0].x + self.origin[0], y=own[0].y + self.origin[1])
        if hitbox:
            # A Look turns about the middle of the hitbox, so the sprite is offset to land in place after the turn.
            pivot = _middle(hitbox)
            x, y = turning(-angle)(x - pivot[0], y - pivot[1])
            x, y = pivot[0] + (-x if flip_x else x), pivot[1] + (-y if flip_y else y)
        offset = self.offset(Collider(x - width / 2, y - height / 2, width, height))
        if not look.pictures:
            fill = list(look.shape.fill if look.shape else WHITE)
            return keys | {"shape": {"fill": fill, "size": [width, height]}}
        frames = derived.sheet(look.pictures, self.obj.place)
        first = frames[0]
        keys["sprite"] = {
            "image": first.image,
            "frames": [[*each.region, 0, 0] for each in frames],
            "frame_size": list(first.region[2:]),
            "size": [width, height],
            "offset": offset,
        }
        if len(frames) > 1:
            clip = {"frames": len(frames), "every": [each.seconds for each in frames]}
            keys["animation"] = {"clips": {"tile": clip}}
        return keys


class EntityMaker:
    """Checks each different entity once, however many objects make it."""

    def __init__(self, plan: Plan, mapping: PrefabMapping) -> None:
        self.mapping, self._derived, self._snap = mapping, plan.derived, Snap(_corners(plan), plan.cell)
        self._made: dict[str, Blueprint] = {}

    def make(self, keys: Keys, place: Place) -> Blueprint:
        if (text := repr(keys)) not in self._made:
            self._made[text] = self.mapping.context.make(keys, place)
        return self._made[text]

    def prefab(self, material: Material) -> Blueprint:
        return self.mapping.context.prefabs[material.prefab] if material.prefab else NOTHING

    def entities(
        self,
        obj: MapObject,
        material: Material,
        map_layer: MapLayer,
        order: int,
        tags: tuple[str, ...] = (),
        colliders: Sequence[Collider] = (),
    ) -> tuple[list[Blueprint], Point]:
        """One for each collider that the object's shape needs, and where they go. `colliders` overrides those."""
        prefab, piece = self.prefab(material), obj.piece
        object_keys, base = ObjectKeys(obj, prefab, self.mapping), material.written(obj.kind, *tags)
        own = {n: v for n, v in piece.properties.items() if n not in self.mapping.ignored and v is not None}
        changes = overrides(own, prefab, obj) if material.prefab else {}
        solid = bool(changes.get("solid", material.solid or SOLID in prefab.data))
        wanted = not has_size(prefab) and (base or obj.name) and not obj.extra
        at = _place(obj, map_layer)
        if wanted and not colliders:
            colliders = object_keys.colliders(solid, partial(self._snap, at=at))
        if not (colliders or has_size(prefab)) and material.solid:
            del base["solid"]
        if not (base or obj.name or piece.look or obj.extra):
            return [], obj.at
        base = merged(base, layer_keys(map_layer, order, prefab, obj.visible, obj.opacity))
        if len(colliders) > 1 and obj.name:
            base = merged(base, {"tag": [literal(obj.name)]})
        parts = [object_keys.hitbox(collider) for collider in colliders] or [{}]
        parts[0] |= object_keys.art(colliders[0] if colliders else None, self._derived)
        try:
            made = [self.make(merged(merged(base, part), changes), obj.place) for part in parts]
        except LevelError as error:
            cure = " (A property that is not for Tumble goes under the map's `ignore`.)" * bool(changes)
            faults = (replace(f, message=f"{obj.title}: {f.message}{cure}") for f in error.faults)
            raise LevelError(*faults) from None
        return made, (at[0] + object_keys.origin[0], at[1] + object_keys.origin[1])
