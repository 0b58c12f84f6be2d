"""Every built-in event, in the order of the reference. Those that are looked for in each tick go in this order too."""

# ruff: noqa: F401, I001

from tumble.rules.events import PRESS
from tumble.rules.events import CLICK
from tumble.ui.events import HOVER
from tumble.ui.events import UNHOVER
from tumble.ui.events import DROP
from tumble.ui.text_input import SUBMIT
from tumble.rules.touch_events import TOUCH
from tumble.rules.touch_events import TOUCHING
from tumble.rules.touch_events import UNTOUCH
from tumble.rules.events import EXIT
from tumble.rules.events import EVERY
from tumble.physics.collision import CRUSH
from tumble.gameplay.jump import JUMPED
from tumble.gameplay.health import HURT
from tumble.rules.events import SPAWNED
from tumble.rules.events import DESTROYED
from tumble.rules.events import NONE
from tumble.rules.events import VAR
from tumble.rules.events import START
