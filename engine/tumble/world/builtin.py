"""Every built-in component and event, in the order of the reference."""

from tumble.core.basics import Anchor, Position, Tag, Velocity
from tumble.core.component import kind_of
from tumble.gameplay.attach import Attach
from tumble.gameplay.health import HURT, Health
from tumble.gameplay.jump import JUMPED, Jump
from tumble.gameplay.lifetime import Lifetime
from tumble.gameplay.move import Move
from tumble.gameplay.path import Path
from tumble.gameplay.patrol import Patrol
from tumble.gameplay.spawner import Spawner
from tumble.physics.components import Body, Edges, Gravity, Hitbox, Solid
from tumble.physics.hud import Hud
from tumble.physics.space import CRUSH
from tumble.rules.events import CLICK, DESTROYED, EVERY, EXIT, NONE, PRESS, SPAWNED, START, VAR
from tumble.rules.touch_events import TOUCH, TOUCHING, UNTOUCH
from tumble.visuals.animation import Animation
from tumble.visuals.look import Layer, Look
from tumble.visuals.particles import Particles
from tumble.visuals.shape import Bar, Shape
from tumble.visuals.sprite import Backdrop, Sprite
from tumble.visuals.text import Text
from tumble.visuals.tween import Tween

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
