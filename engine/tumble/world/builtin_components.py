"""Every built-in component, in the order of the reference. A line here gives it to levels and to `import tumble`."""

# ruff: noqa: I001

from tumble.core.basics import Position as Position
from tumble.core.basics import Velocity as Velocity
from tumble.core.basics import Anchor as Anchor
from tumble.core.basics import Tag as Tag

from tumble.physics.components import Hitbox as Hitbox
from tumble.physics.components import Gravity as Gravity
from tumble.physics.components import Solid as Solid
from tumble.physics.components import Body as Body
from tumble.physics.components import Edges as Edges

from tumble.gameplay.move import Move as Move
from tumble.gameplay.jump import Jump as Jump
from tumble.gameplay.patrol import Patrol as Patrol
from tumble.gameplay.path import Path as Path
from tumble.gameplay.chase import Chase as Chase
from tumble.gameplay.spacing import Spacing as Spacing
from tumble.gameplay.pushable import Pushable as Pushable
from tumble.gameplay.facing import Facing as Facing
from tumble.gameplay.facing import Oriented as Oriented
from tumble.gameplay.attach import Attach as Attach
from tumble.gameplay.spawner import Spawner as Spawner
from tumble.gameplay.lifetime import Lifetime as Lifetime
from tumble.gameplay.health import Health as Health
from tumble.gameplay.portal import Portal as Portal
from tumble.gameplay.remember import Remember as Remember

from tumble.visuals.shape import Shape as Shape
from tumble.visuals.sprite import Sprite as Sprite
from tumble.visuals.animation import Animation as Animation
from tumble.visuals.sprite import Backdrop as Backdrop
from tumble.visuals.text import Text as Text
from tumble.visuals.shape import Bar as Bar
from tumble.visuals.panel import Panel as Panel
from tumble.visuals.light import Light as Light
from tumble.visuals.look import Look as Look
from tumble.visuals.look import Layer as Layer
from tumble.physics.hud import Hud as Hud
from tumble.visuals.tween import Tween as Tween
from tumble.visuals.particles import Particles as Particles

from tumble.ui.button import Button as Button
from tumble.ui.text_input import TextInput as TextInput
from tumble.ui.dragging import Draggable as Draggable
from tumble.ui.dragging import FollowPointer as FollowPointer
