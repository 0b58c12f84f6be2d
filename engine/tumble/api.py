"""Every name that `import tumble` offers, besides those in `world/builtin_components.py`."""

from tumble.core.basics import Footing
from tumble.core.component import component
from tumble.core.crowd import Crowd
from tumble.core.deeds import deed
from tumble.core.entity import Entity
from tumble.core.errors import GameError, LevelError, TumbleError
from tumble.core.events import event
from tumble.core.schedule import system
from tumble.core.slips import TumbleWarning
from tumble.core.values import Action, Color, Duration, Pair, Who
from tumble.core.vector import Vec
from tumble.kernels.jit import compiled
from tumble.levels import load
from tumble.physics.contact import Contact, Hit
from tumble.physics.points import point_in_circle, point_in_rect
from tumble.visuals.animation import Clip
from tumble.window.program import play
from tumble.world.snapshot import Snapshot
from tumble.world.world import World

__all__ = [
    "Action",
    "Clip",
    "Color",
    "Contact",
    "Crowd",
    "Duration",
    "Entity",
    "Footing",
    "GameError",
    "Hit",
    "LevelError",
    "Pair",
    "Snapshot",
    "TumbleError",
    "TumbleWarning",
    "Vec",
    "Who",
    "World",
    "compiled",
    "component",
    "deed",
    "event",
    "load",
    "play",
    "point_in_circle",
    "point_in_rect",
    "system",
]  # fmt: skip
