"""Every built-in deed, in the order of the reference."""

from tumble.core.deeds import DeedType, deed_type
from tumble.gameplay.health import hurt
from tumble.rules.deeds import add, burst, change, destroy, flash, freeze, play, set_, shake, spawn
from tumble.world.level_deeds import goto, restart

_FUNCTIONS = (destroy, set_, add, spawn, change, hurt, play, shake, flash, burst, freeze, restart, goto)
DEEDS: dict[str, DeedType] = {deed.name: deed for deed in map(deed_type, _FUNCTIONS) if deed}
