"""The table of contents: every built-in component, and the order of a tick."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tumble.core.basics import Anchor, Position, Tag, Velocity
from tumble.core.component import kind_of
from tumble.core.schedule import Step
from tumble.gameplay.attach import ATTACH, Attach, carry
from tumble.gameplay.events import CLICK, DESTROYED, EVERY, EXIT, NONE, PRESS, SPAWNED, START, VAR
from tumble.gameplay.health import HURT, Health, destroy_spent
from tumble.gameplay.jump import JUMP, JUMPED, Jump, jump
from tumble.gameplay.lifetime import LIFETIME, Lifetime, expire
from tumble.gameplay.move import MOVE, Move, steer
from tumble.gameplay.path import PATH, Path, follow_paths
from tumble.gameplay.patrol import PATROL, Patrol, patrol
from tumble.gameplay.spawner import SPAWNER, Spawner, run_spawners
from tumble.gameplay.touch_events import TOUCH, TOUCHING, UNTOUCH
from tumble.physics.boxes import TEXT_BOX
from tumble.physics.components import EDGES, HITBOX, Body, Edges, Gravity, Hitbox, Solid
from tumble.physics.space import CRUSH
from tumble.visuals.animation import ANIMATION, Animation, animate
from tumble.visuals.look import Hud, Layer, Look
from tumble.visuals.particles import PARTICLES, Particles
from tumble.visuals.shape import Bar, Shape
from tumble.visuals.sprite import Backdrop, Sprite
from tumble.visuals.text import HitboxFitter, Text
from tumble.visuals.tween import TWEEN, Tween, run_tweens
from tumble.visuals.world import VisualWorld

COMPONENTS = {
    "Place": (Position, Velocity, Anchor, Tag),
    "Physics": (Hitbox, Gravity, Solid, Body, Edges),
    "Gameplay": (Move, Jump, Patrol, Path, Attach, Spawner, Lifetime, Health),
    "Visuals": (Shape, Sprite, Animation, Backdrop, Text, Bar, Look, Layer, Hud, Tween, Particles),
}
KINDS = {kind_of(cls).key: kind_of(cls) for group in COMPONENTS.values() for cls in group}
_EVENTS = (
    PRESS,
    CLICK,
    TOUCH,
    TOUCHING,
    UNTOUCH,
    EXIT,
    EVERY,
    CRUSH,
    JUMPED,
    HURT,
    SPAWNED,
    DESTROYED,
    NONE,
    VAR,
    START,
)
EVENTS = {event.name: event for event in _EVENTS}
"""Those that are looked for in each tick are looked for in this order."""

CONTROLS = (
    Step("move", steer, MOVE.bit),
    Step("jump", jump, JUMP.bit),
    Step("patrol", patrol, PATROL.bit),
    Step("path", follow_paths, PATH.bit),
)
ATTACHING = Step("attach", carry, ATTACH.bit)
TIMERS = (
    Step("spawners", run_spawners, SPAWNER.bit),
    Step("lifetimes", expire, LIFETIME.bit),
    Step("animation", animate, ANIMATION.bit),
    Step("tweens", run_tweens, TWEEN.bit),
    Step("particles", lambda world: world.sparks.stream(world), PARTICLES.bit),
)


def read_input(world: VisualWorld) -> None:
    if world.input.clicks or world.clicks:
        world.clicks = [world.under(x, y) for x, y in world.input.clicks]
    if world.age == 1 and world.store.used & JUMP.bit and not world.still:
        world.space.find_footing(world)


def run_rules(world: Any) -> None:
    world.rules.run()


def end_tick(world: Any) -> None:
    destroy_spent(world.store)
    world.rules.follow_up()
    if world.vars.copies and world.vars.report_edits():
        world.rules.follow_up()
    if world.view.camera.follow:
        world.view = world.view.followed(world.store, world.dt)
    if world.leaving and world.leaving.due <= world.store.now:
        world.between_ticks(world.depart)


def schedule(before: Sequence[Step], after: Sequence[Step], counts: bool) -> list[Step]:
    """A tick, with a game's own systems before and after the physics. `counts` is whether a rule waits for `none`."""
    fit_text = HitboxFitter()
    steps = [
        Step("input", read_input, when_frozen=True),
        *CONTROLS,
        *before,
        Step("text", fit_text, HITBOX, when_frozen=True),
        ATTACHING,
        Step("physics", lambda world: world.space.step(world)),
        Step("rules", run_rules, when_frozen=True),
        *after,
        Step("edges", lambda world: world.space.wrap_and_destroy(), EDGES),
        ATTACHING,
        *TIMERS,
        Step("follow-up", end_tick, when_frozen=True),
        Step("text", fit_text, TEXT_BOX, when_frozen=True),
    ]
    planned = []
    for step in steps:
        if counts and (step.by_user or step.run is run_spawners):
            planned.append(Step("none", lambda world: world.rules.check_counts(), step.needs))
        planned.append(step)
    return planned
