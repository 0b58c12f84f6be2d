"""Entities and prefabs to blueprints.

Each is first read into a draft, and only checked once the names and tags of all of them are known.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from pydantic_core import ErrorDetails

from tumble.core.basics import POSITION, TAG, VELOCITY
from tumble.core.blueprint import Blueprint
from tumble.core.changes import Fields, filled
from tumble.core.component import undeclared
from tumble.core.errors import GameError
from tumble.core.kind import WHOLE, Kind
from tumble.core.values import Asset, listed
from tumble.core.variable import fill, has_braces, has_draws, is_fixed
from tumble.levels.checking.checker import Checker, outcomes
from tumble.levels.checking.messages import is_about_whole, misplaced
from tumble.levels.text.nodes import Map, Node, Text
from tumble.levels.text.written_entities import WrittenEntities
from tumble.visuals.animation import ANIMATION, Animation
from tumble.visuals.clip import Clip
from tumble.visuals.clip_table import numbered
from tumble.visuals.sheets.load import is_sheet
from tumble.visuals.sheets.sheet import Sheet
from tumble.visuals.sprite import SPRITE, sheet_for, sheet_in

ENTITY_KEYS = {
    "name": "What rules and `world[name]` call it. No two entities have the same one.",
    "use": "A prefab to start from. The keys here override its fields one by one, and tags add up.",
}
_REMEMBERED = 10_000
"""The most components to cache. The limit is for large levels in which none repeats."""
_SELDOM_ALIKE = frozenset({POSITION, VELOCITY})
"""Caching these would cost more than it saves."""


@dataclass
class Draft:
    """What is written for one entity, apart from what its prefab gives it."""

    node: Node
    name: str | None = None
    use: Text | None = None
    changes: dict[Kind, Fields | None] = field(default_factory=dict)
    nodes: dict[Kind, Node] = field(default_factory=dict)
    faulty: set[Kind] = field(default_factory=set)
    """Components with a fault that has been reported, here or in the prefab. They are not checked again."""
    made: dict[Kind, Any] = field(default_factory=dict)
    """Each component as checking made it, or None for one with a draw or a var."""


class Entities:
    def __init__(self, checker: Checker, kinds: Mapping[str, Kind], names: Mapping[str, Any] = {}) -> None:
        """`names` are those that the game's Python has defined."""
        self.checker, self.faults, self.kinds, self.names = checker, checker.faults, kinds, names
        self.words: set[str] = set()
        """Every name and tag so far."""
        self.spawned: set[str] = set()
        """The prefabs that spawners name."""
        self.tags_vary = False
        self.spriteless: list[Node] = []
        """The `animation` nodes of entities that have no sprite."""
        # Large levels repeat themselves, so a component that is written alike is read and checked only once.
        self._read: dict[tuple[Kind, Path, bool, str], Fields | None] = {}
        self._sound: dict[tuple[Kind, int, int, int], tuple[Any, ...]] = {}

    def note_words(self, written: WrittenEntities) -> None:
        """Finds its names and tags, which must be known before anything is checked."""
        self.words.update(map(str, written.names))
        for node in written.naming.values():
            self.draft(node)

    def draft(self, node: Node, changing: bool = False) -> Draft:
        """With `changing`, the keys are those of a `change`: components only."""
        draft = Draft(node)
        if len(self._read) + len(self._sound) > _REMEMBERED:
            self._read.clear()
            self._sound.clear()
        if not isinstance(node, Map):
            word = node if isinstance(node, Text) and node.isidentifier() else "coin"
            example = "{shape: {fill: red}}" if changing else f"{{use: {word}, position: [0, 0]}}"
            self.faults.add(node, f"this must be a mapping of components, such as {example}.")
            return draft
        for key, value in self.checker.entries(node):
            if key in self.kinds:
                self._component(draft, self.kinds[key], value, removable=changing or "use" in node)
            elif key in ENTITY_KEYS and changing:
                self.faults.add(key, f"`{key}` cannot be changed. Destroy the entity and spawn another.")
            elif key == "name":
                draft.name = self.checker.word(value, "a name is one word. For several, use `tag`")
                self.words.add(draft.name or "")
            elif key == "use":
                if self.checker.word(value, "`use` names one prefab, which may itself use another"):
                    draft.use = value  # type: ignore[assignment]
            else:
                message = self.checker.unknown_key("component", key, value, [*self.kinds, *ENTITY_KEYS])
                if message.endswith("Check the spelling."):
                    where = "above `World(...)`" if key.in_python else "in the level's `systems` file"
                    message += f" Your own component needs `@component`, {where}."
                self.faults.add(key, undeclared(key, self.names) or misplaced(key, self.kinds) or message)
        if changing and SPRITE in draft.changes and ANIMATION in draft.changes and _names_sheet(draft.changes[SPRITE]):
            # The animation may name clips that only the new sheet has.
            draft.changes[ANIMATION] = draft.changes.pop(ANIMATION)
        return draft

    def _component(self, draft: Draft, kind: Kind, node: Node, removable: bool) -> None:
        written = None if kind in _SELDOM_ALIKE else (kind, node.mark.name, removable, repr(node))
        draft.nodes[kind] = node
        if written and written in self._read:
            draft.changes[kind] = self._read[written]
            return
        before = self.faults.count
        fields = draft.changes[kind] = self.checker.fields(kind, node, removable)
        if self.faults.count > before:
            draft.faulty.add(kind)
        elif written:
            self._read[written] = fields
        if fields and kind is TAG:
            self.words.update(tags := list(self._words_in(fields.get("names", ()))))
            self.tags_vary |= has_draws(fields) or has_braces(fields)
            if type(node) is Text and "," in "".join(tags):
                self.faults.add(node, f"this is one tag with a comma in it. For several, write [{node}].")
        elif fields and kind.key == "text_input" and isinstance(var := fields.get("var"), str):
            if not isinstance(start := self.checker.values.get(var), str | None):
                self.faults.add(node, f'{var} is {start!r}, but a text input makes it text. Start it as `{var}: ""`.')
        elif kind.key == "portal":
            self.words.add(kind.key)
        elif fields and kind.key == "spawner":
            self.spawned.update(self._words_in(fields.get("prefab", ())))

    def _words_in(self, value: Any) -> Iterator[str]:
        with suppress(GameError):  # Reported when the component is checked.
            for outcome in outcomes(value, self.checker.values):
                yield from map(str, listed(fill(outcome, self.checker.values)))

    def finish(self, draft: Draft, base: Blueprint, whole: bool = True) -> Blueprint:
        """The draft over its prefab, checked, and without any faulty component.

        Unless `whole`, it may lack fields that a component needs, for something else to give.
        """
        merged = self._with_sheet(base.changed(draft.changes, draft.name), draft)
        bad = [kind for kind, fields in merged.data.items() if not self.check(kind, fields, draft, base, whole)]
        if ANIMATION in merged.data and not {ANIMATION, SPRITE}.intersection(bad):
            self._check_animation(draft, merged, whole)
        return merged.changed(dict.fromkeys(bad), draft.name) if bad else merged

    def check(self, kind: Kind, merged: Fields, draft: Draft, base: Blueprint, whole: bool = True) -> bool:
        """Whether one component is sound. `merged` is the draft's fields over the prefab's."""
        own, inherited = draft.changes.get(kind), base.data.get(kind)
        key = (kind, id(own), id(inherited), id(self.checker.scope))
        if known := self._sound.get(key):
            draft.made[kind] = known[0]
            return kind not in draft.faulty
        excused = kind in draft.faulty

        def matters(error: ErrorDetails) -> bool:
            if is_about_whole(error):
                return whole and not excused
            return bool({error["loc"][0], WHOLE} & (own or {}).keys()) or error["loc"][0] not in (inherited or ())

        before, fields = self.faults.count, (own or {}) if excused else merged
        node, made = draft.nodes.get(kind, draft.use or draft.node), None
        if is_fixed(fields):
            made = draft.made[kind] = self.checker.make(kind, fields, node, matters)
            sound = made is not None
        else:
            sound = self.checker.check(kind, fields, node, matters)
        if sound:
            if not (excused or (own and kind in _SELDOM_ALIKE)):
                # The cache keeps them alive, so that their ids are not used again.
                self._sound[key] = (made, own, inherited, self.checker.scope)
        elif self.faults.count > before:
            draft.faulty.add(kind)
        return kind not in draft.faulty

    def _with_sheet(self, blueprint: Blueprint, draft: Draft) -> Blueprint:
        """Reads the sprite's sheet, so that its faults have its own lines, and settles whether it plays."""
        sprite, sheets = blueprint.data.get(SPRITE, {}), None
        if not sprite or (isinstance(sprite.get("image"), Asset) and not _names_sheet(sprite)):
            return blueprint
        with self.faults.gathered():
            sheets = [sheet for fields in self._versions(SPRITE, sprite) if (sheet := _sheet_of(fields))]
        if sheets is None:
            return blueprint.changed({SPRITE: None, ANIMATION: None}, blueprint.name)
        self.checker.files.update(dict.fromkeys(sheet.image_file for sheet in sheets))
        if not sheets or "frame" in sprite or WHOLE in sprite:
            return blueprint
        plays = draft.changes.get(ANIMATION, True) is not None and all(sheet.plays for sheet in sheets)
        # With a frame named, the sprite adds no animation of its own accord.
        changes: dict[Kind, Fields] = {SPRITE: {"frame": 0}, ANIMATION: {}} if plays else {SPRITE: {"frame": 0}}
        return blueprint.changed(changes, blueprint.name)

    def _versions(self, kind: Kind, fields: Fields) -> list[Fields]:
        """The fields as each draw could make them, with the vars as they start."""
        if not (has_draws(fields) or has_braces(fields)):
            return [fields]
        values = self.checker.values
        with suppress(GameError):  # Reported when the component is checked.
            return [made for drawn in outcomes(fields, values) if (made := filled(kind, drawn, values)) is not None]
        return []

    def _animations(self, blueprint: Blueprint) -> list[tuple[Animation, Sheet | None]]:
        """Each animation that it may start with, and the sheet for it. Empty if either is faulty."""
        scope, sprites = self.checker.scope, self._versions(SPRITE, blueprint.data.get(SPRITE, {}))
        try:
            sheets = {sheet_in(SPRITE.build(fields, scope).frames) for fields in sprites if fields} or {None}
            animations = [ANIMATION.build(f, scope) for f in self._versions(ANIMATION, blueprint.data[ANIMATION])]
        except GameError:
            return []
        return list(product(animations, sheets))

    def clips_of(self, blueprint: Blueprint) -> set[str]:
        """The names of those that one with an animation may have."""
        with suppress(ValueError):  # A prefab may leave its sheet to those that use it.
            return {name for animation, sheet in self._animations(blueprint) for name in animation.with_sheet(sheet)[0]}
        return set()

    def _check_animation(self, draft: Draft, merged: Blueprint, whole: bool) -> None:
        """It and the sprite's sheet must together have every clip and frame that it names."""
        fields, sprite = merged.data[ANIMATION], merged.data.get(SPRITE, {})
        node = draft.nodes.get(ANIMATION, draft.nodes.get(SPRITE, draft.use or draft.node))
        # A prefab may leave some fields to those that use it, and a `change` to the entity.
        if not whole and "image" not in sprite:
            return
        fixed = not (has_draws([fields, sprite]) or has_braces([fields, sprite]))
        last, versions = 0, self._animations(merged)
        try:
            for animation, sheet in versions:
                clips, _ = animation.with_sheet(sheet)
                own = [Clip(animation.frames)] if animation.frames else []
                last = max(max(numbered(clip, sheet).frames) for clip in (*own, *clips.values()))
        except ValueError as error:
            if whole:
                self.faults.add(node, str(error))
        if fixed and sprite and last:
            self.checker.check(SPRITE, sprite | {"frame": last}, node, is_about_whole)


def _names_sheet(sprite: Fields | None) -> bool:
    return isinstance(image := (sprite or {}).get("image"), Asset) and is_sheet(image)


def _sheet_of(sprite: Fields) -> Sheet | None:
    image = sprite.get("image")
    return sheet_for(image, sprite.get("frame_size"), sprite.get("frames")) if isinstance(image, Asset) else None
