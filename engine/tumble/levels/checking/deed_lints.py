"""Finds deeds that ask a thing for a clip, or for a way of facing, that it has not got."""

from collections.abc import Iterator, Sequence

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint
from tumble.core.deeds import Deed
from tumble.core.errors import unknown
from tumble.core.kind import WHOLE
from tumble.gameplay.facing import FACING, ORIENTED
from tumble.gameplay.move import MOVE
from tumble.levels.entities import Entities
from tumble.rules.deeds import EntityChanges, NewEntity
from tumble.visuals.animation import ANIMATION
from tumble.visuals.play_once import clip_for
from tumble.visuals.sprite import SPRITE
from tumble.world.level import Level

_NEW_CLIPS = {(ANIMATION, "clips"), (ANIMATION, WHOLE), (SPRITE, "image"), (SPRITE, WHOLE)}


def _missing_clip(deed: Deed, things: Sequence[Blueprint], entities: Entities) -> Iterator[str]:
    who, clip = deed.whos["who"][0], deed.values["clip"]
    animated = {id(b.data): b for b in things if ANIMATION in b.data and b.is_called(who)}.values()
    if (clips := set().union(*map(entities.clips_of, animated))) and not clip_for(clip, clips):
        yield f"{who!r} cannot `animate`: {unknown('clip', clip, clips)}"


def _missing_facing(new: NewEntity, things: Sequence[Blueprint]) -> Iterator[str]:
    """An owner that the player does not steer may be meant always to face right."""
    if new.at and any(ORIENTED in each.data for each in new.options.values()):
        owners = [b.data for b in things if b.is_called(new.at)]
        if any(MOVE in data for data in owners) and not any(FACING in data or ORIENTED in data for data in owners):
            cure = f"Give {new.at!r} `facing: true`."
            yield f"this is `oriented`, but {new.at!r} has no `facing`, so it always points right. {cure}"


def report_deed_lints(level: Level, entities: Entities, made: Sequence[Blueprint]) -> None:
    """`made` is what rules and spawners spawn. What a `change` could make work is let be."""
    deeds = (deed.fields for rule in level.rules for deed in rule.all_deeds)
    changes = [each for deed in deeds if isinstance(deed, EntityChanges) for each in deed.changes.values()]
    kinds = {kind for each in changes for kind, fields in each.items() if fields is not None}
    fields = {(kind, name) for each in changes for kind, written in each.items() for name in written or ()}
    if entities.tags_vary or TAG in kinds:
        return
    things = [*level.prefabs.values(), *made, *level.entities]
    for rule in level.rules:
        problems: list[str] = []
        for deed in rule.all_deeds:
            if deed.is_built_in("animate") and not fields & _NEW_CLIPS:
                problems += _missing_clip(deed, things, entities)
            elif isinstance(deed.fields, NewEntity) and FACING not in kinds:
                problems += _missing_facing(deed.fields, things)
        if problems and rule.place:
            entities.faults.add(rule.place, problems[0])
