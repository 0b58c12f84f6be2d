"""The order of a tick."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tumble.core.schedule import Step
from tumble.gameplay.attach import ATTACH, carry
from tumble.gameplay.health import destroy_spent
from tumble.gameplay.jump import JUMP, jump
from tumble.gameplay.lifetime import LIFETIME, expire
from tumble.gameplay.move import MOVE, steer
from tumble.gameplay.path import PATH, follow_paths
from tumble.gameplay.patrol import PATROL, patrol
from tumble.gameplay.spawner import SPAWNER, run_spawners
from tumble.physics.boxes import TEXT_BOX
from tumble.physics.components import EDGES, HITBOX
from tumble.visuals.animation import ANIMATION, animate
from tumble.visuals.particles import PARTICLES
from tumble.visuals.text import HitboxFitter
from tumble.visuals.tween import TWEEN, run_tweens
from tumble.visuals.world import Click, VisualWorld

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
        world.clicks = [Click(world.under(x, y)) for x, y in world.input.clicks]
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
        Step("text", fit_text, TEXT_BOX, when_frozen=True),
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
