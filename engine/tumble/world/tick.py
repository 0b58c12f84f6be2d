"""The order of a tick."""

from collections.abc import Sequence

from tumble.core.basics import WIDGET
from tumble.core.schedule import Step
from tumble.gameplay.attach import ATTACH, carry
from tumble.gameplay.chase import CHASE, chase
from tumble.gameplay.facing import FACING, face
from tumble.gameplay.health import Spent, destroy_spent
from tumble.gameplay.jump import JUMP, jump
from tumble.gameplay.knock import KNOCKED, end_knock, knock
from tumble.gameplay.lifetime import LIFETIME, expire
from tumble.gameplay.move import MOVE, steer
from tumble.gameplay.path import PATH, follow_paths
from tumble.gameplay.patrol import PATROL, patrol
from tumble.gameplay.portal import HAS_PORTAL
from tumble.gameplay.pushable import PUSHABLE, push_crates
from tumble.gameplay.rejoin import rejoin_paths
from tumble.gameplay.spacing import SPACING, end_spread, spread
from tumble.gameplay.spawner import SPAWNER, run_spawners
from tumble.gameplay.walk import WALKING, steer_walkers
from tumble.physics.boxes import TEXT_BOX
from tumble.physics.collision import resolve_collisions
from tumble.physics.components import BODY, EDGES, HITBOX
from tumble.physics.edges import apply_edges
from tumble.physics.gravity import apply_gravity
from tumble.physics.starting_ground import find_starting_ground
from tumble.ui.dialogue_input import run_dialogue
from tumble.ui.dragging import DRAGGABLE
from tumble.ui.focus import focus_newcomers
from tumble.ui.pointer import send_back
from tumble.ui.system import INTERFACE, run_interface
from tumble.visuals.animation import ANIMATION, animate
from tumble.visuals.particles import PARTICLES
from tumble.visuals.text import HitboxFitter
from tumble.visuals.tween import TWEEN, run_tweens
from tumble.visuals.world import Click
from tumble.world.level_world import LevelWorld


def _steps(before: Sequence[Step], after: Sequence[Step]) -> list[Step]:
    """Each has a name and a system. One with component bits is skipped until some entity has had one of those."""
    fit_text_hitboxes = HitboxFitter().fit
    return [
        Step("text", fit_text_hitboxes, TEXT_BOX, when_frozen=True),
        Step("input", read_input, when_frozen=True),
        Step("interface", run_interface, INTERFACE, when_frozen=True),
        Step("move", steer, MOVE.bit),
        Step("jump", jump, JUMP.bit),
        Step("patrol", patrol, PATROL.bit),
        Step("path", follow_paths, PATH.bit),
        Step("chase", chase, CHASE.bit),
        Step("chase", rejoin_paths, CHASE.bit),
        Step("walk", steer_walkers, WALKING.bit),
        *before,
        Step("text", fit_text_hitboxes, HITBOX, when_frozen=True),
        Step("facing", face, FACING.bit),
        Step("pushable", push_crates, PUSHABLE.bit),
        Step("knock", knock, KNOCKED.bit),
        Step("spacing", spread, SPACING.bit),
        Step("attach", carry, ATTACH.bit),
        Step("physics", apply_gravity),
        Step("physics", resolve_collisions, BODY | EDGES),
        Step("spacing", end_spread, SPACING.bit),
        Step("knock", end_knock, KNOCKED.bit),
        Step("rules", run_rules, when_frozen=True),
        *after,
        Step("interface", send_back, DRAGGABLE.bit, when_frozen=True),
        Step("portals", lambda world: world.use_portals(), HAS_PORTAL.bit),
        Step("edges", apply_edges, EDGES),
        Step("attach", carry, ATTACH.bit),
        Step("spawners", run_spawners, SPAWNER.bit),
        Step("lifetimes", expire, LIFETIME.bit),
        Step("animation", animate, ANIMATION.bit),
        Step("tweens", run_tweens, TWEEN.bit),
        Step("particles", emit_particles, PARTICLES.bit),
        Step("follow-up", end_tick, when_frozen=True),
        Step("interface", focus_newcomers, WIDGET.bit, when_frozen=True),
        Step("text", fit_text_hitboxes, TEXT_BOX, when_frozen=True),
    ]


def schedule(before: Sequence[Step], after: Sequence[Step], counts: bool) -> list[Step]:
    """A tick, with a game's own systems before and after the physics. `counts` is whether a rule waits for `none`."""
    planned = []
    for step in _steps(before, after):
        if counts and (step.by_user or step.run is run_spawners):
            planned.append(Step("none", check_none_rules, step.needs))
        planned.append(step)
    return planned


def read_input(world: LevelWorld) -> None:
    if world.halted:
        run_dialogue(world)
    if world.sequences.exclusive and world.sequences.in_cutscene:
        world.input.mute()
    if world.input.clicks or world.clicks:
        world.clicks = [Click(world.under(x, y)) for x, y in world.input.clicks]
    if world.age == 1 and world.store.used & JUMP.bit and not world.still:
        find_starting_ground(world)


def run_rules(world: LevelWorld) -> None:
    world.rules.run()


def check_none_rules(world: LevelWorld) -> None:
    world.rules.check_counts()


def emit_particles(world: LevelWorld) -> None:
    world.particles.stream(world)


def end_tick(world: LevelWorld) -> None:
    store = world.store
    if Spent in store.objects:
        destroy_spent(store)
    if world.events or world.changed_vars or world.rules.settled_at != store.version:
        world.rules.follow_up()
    if world.vars.copies and world.vars.report_edits():
        world.rules.follow_up()
    if world.view.camera.follow or world.view.pan:
        world.view = world.view.followed(store, world.dt)
    if world.save_due:
        world.save_if_due()
    if world.leaving and world.leaving.due <= store.now:
        world.between_ticks(world.depart)
