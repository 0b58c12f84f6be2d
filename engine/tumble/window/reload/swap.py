"""Puts an edited level in place of the one being played, and keeps what the edit did not touch."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from tumble.core.basics import Position, Velocity
from tumble.core.blueprint import Blueprint
from tumble.core.entity import Entity
from tumble.core.handles import holds_an_entity
from tumble.gameplay.jump import JUMP
from tumble.gameplay.move import MOVE
from tumble.levels import load
from tumble.ui.focus import focusable
from tumble.window.reload.sequences import CarriedSequences
from tumble.world.level import Level
from tumble.world.world import World

T = TypeVar("T")
Identity = tuple[str | None, int]
"""A name, or for those with none, which of them it is."""


def _identified(things: Iterable[tuple[str | None, T]]) -> dict[Identity, T]:
    seen: Counter[str | None] = Counter()
    found = {}
    for name, thing in things:
        found[name, seen[name]] = thing
        seen[name] += 1
    return found


def _player_words(level: Level) -> set[str]:
    return {"player", level.camera.follow or "player"}


def _players(world: World) -> dict[Identity, Entity]:
    store = world.store
    groups = (store.having(MOVE.bit), store.having(JUMP.bit), *map(store.matching, _player_words(world.level)))
    entities = sorted({store.entity(row) for rows in groups for row in rows.tolist()}, key=lambda entity: entity.id)
    return _identified((entity.name, entity) for entity in entities if Position in entity)


def _starts(level: Level) -> dict[Identity, object]:
    """Where the level's text puts each player, so that a random position is not taken for an edit."""
    words = _player_words(level)

    def plays(blueprint: Blueprint) -> bool:
        data = blueprint.data
        return MOVE in data or JUMP in data or any(blueprint.is_called(word) for word in words)

    players = filter(plays, level.entities)
    return _identified((b.name, b.start) for b in players)


def _unedited(values: Mapping[str, Any], old: Level, new: Level) -> dict[str, Any]:
    same = (name for name in values if old.vars.get(name, ...) == new.vars.get(name, ...))
    return {name: values[name] for name in same if not holds_an_entity(values[name])}


def restarted_program(old: World, file: Path) -> World:
    """A game in Python starts afresh, from the save as it would now be, since any line may have built its world."""
    return load(file, old.seed, old.save(otherwise=old.first_save))


def swap_level(world: World, level: Level) -> None:
    old, view, leaving, frozen = world.level, world.view, world.leaving, world.frozen
    kept = _unedited(world.vars, old, level) | {name: world.vars[name] for name in old.saved if name in level.saved}
    sequences, music = CarriedSequences(world), world.music if world.music.music is not old.music else None
    was, now = _starts(old), _starts(level)
    places = {
        who: (tuple(entity.position), tuple(entity.get(Velocity) or (0, 0)))
        for who, entity in _players(world).items()
        if who not in was or was[who] == now.get(who, was[who])
    }
    over = (frozen == math.inf or (was and not _players(world))) and not world.dialogue
    entry = world.journey.entry
    now_entry = entry if over else world.journey.entry_now()
    if over:
        # The game is over, and its vars would say so above a scene that has begun again.
        kept, places, frozen = {name: kept[name] for name in level.saved if name in kept}, {}, 0
    for name, setting in old.settings.items():
        # Or the old default would become the player's own choice, and be saved.
        if world.settings[name] == setting.default:
            del world.settings[name]

    focus = world.focus and world.focus.name
    world.store.now = world.tick  # A tick that failed left it ahead.
    world.forget_levels()
    world.enter(level, _unedited(world.entry_vars, old, level), now_entry)
    world.journey.entry = entry
    # Rules that watch vars catch the scene up, as with a winner's banner. What they do to vars was done before.
    world.vars.update(kept)
    world.rules.follow_up()
    world.vars.update(kept)
    world.sounds.clear()
    world.frozen = max(world.frozen, frozen)
    if leaving:
        world.leaving = leaving._replace(level=level) if leaving.restart else leaving

    if focus in world.store.named and world[str(focus)] in focusable(world):
        world.focus = focus
    players = _players(world)
    for who in players.keys() & places:
        players[who].position, velocity = places[who]
        if Velocity in players[who]:
            players[who].velocity = velocity
    world.journey.hold_portals()
    if not over:
        sequences.resume(world)
        world.music = music or world.music
    stays = players.keys() <= places.keys() and view.camera == level.camera
    world.view = replace(world.view, corner=view.corner).followed(world.store, world.dt if stays else None)
