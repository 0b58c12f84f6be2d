"""Every name that `import tumble` offers."""

from tumble.core.basics import Anchor, Footing, Position, Tag, Velocity
from tumble.core.component import component
from tumble.core.crowd import Crowd
from tumble.core.deeds import deed
from tumble.core.entity import Entity
from tumble.core.errors import GameError, LevelError, TumbleError
from tumble.core.events import event
from tumble.core.schedule import system
from tumble.core.values import Action, Color, Duration, Pair, Who
from tumble.core.vector import Vec
from tumble.gameplay.attach import Attach
from tumble.gameplay.health import Health
from tumble.gameplay.jump import Jump
from tumble.gameplay.lifetime import Lifetime
from tumble.gameplay.move import Move
from tumble.gameplay.path import Path
from tumble.gameplay.patrol import Patrol
from tumble.gameplay.spawner import Spawner
from tumble.kernels.jit import compiled
from tumble.levels import load
from tumble.physics.components import Body, Edges, Gravity, Hitbox, Solid
from tumble.physics.contact import Contact, Hit
from tumble.physics.hud import Hud
from tumble.physics.points import point_in_circle, point_in_rect
from tumble.visuals.animation import Animation, Clip
from tumble.visuals.look import Layer, Look
from tumble.visuals.particles import Particles
from tumble.visuals.shape import Bar, Shape
from tumble.visuals.sprite import Backdrop, Sprite
from tumble.visuals.text import Text
from tumble.visuals.tween import Tween
from tumble.world.snapshot import Snapshot
from tumble.world.world import World

__all__ = [
    "Action", "Anchor", "Animation", "Attach", "Backdrop", "Bar", "Body", "Clip", "Color", "Contact", "Crowd",
    "Duration", "Edges", "Entity", "Footing", "GameError", "Gravity", "Health", "Hit", "Hitbox", "Hud",
    "Jump", "Layer", "LevelError", "Lifetime", "Look", "Move", "Pair", "Particles", "Path", "Patrol",
    "Position", "Shape", "Snapshot", "Solid", "Spawner", "Sprite", "Tag", "Text", "TumbleError",
    "Tween", "Vec", "Velocity", "Who", "World", "compiled", "component", "deed", "event", "load",
    "point_in_circle", "point_in_rect", "system",
]  # fmt: skip
