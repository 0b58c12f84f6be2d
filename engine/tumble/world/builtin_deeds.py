"""Every built-in deed, in the order of the reference."""

# ruff: noqa: F401, I001

from tumble.core.deeds import DeedType, deed_type

from tumble.rules.deeds import destroy
from tumble.rules.deeds import set_
from tumble.rules.deeds import add
from tumble.rules.deeds import subtract
from tumble.rules.deeds import spawn
from tumble.rules.deeds import change
from tumble.gameplay.health import hurt
from tumble.rules.deeds import play
from tumble.rules.deeds import music
from tumble.rules.deeds import animate
from tumble.rules.deeds import shake
from tumble.rules.deeds import flash
from tumble.rules.deeds import burst
from tumble.rules.deeds import freeze
from tumble.rules.timed_deeds import wait
from tumble.rules.timed_deeds import walk
from tumble.rules.timed_deeds import camera
from tumble.rules.timed_deeds import cutscene
from tumble.ui.dialogue_deeds import say
from tumble.ui.dialogue_deeds import ask
from tumble.world.level_deeds import restart
from tumble.world.level_deeds import goto
from tumble.world.level_deeds import save_game
from tumble.world.level_deeds import load_game
from tumble.world.level_deeds import new_game

DEEDS: dict[str, DeedType] = {deed.name: deed for deed in map(deed_type, list(globals().values())) if deed}
