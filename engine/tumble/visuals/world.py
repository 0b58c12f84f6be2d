"""The part of a world that the player sees, hears and points at."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from tumble.core.component import kind_of
from tumble.core.entity import Entity
from tumble.core.state import nested, shared
from tumble.core.values import to_color
from tumble.physics.tiles import Tile
from tumble.physics.world import PhysicsWorld, Spot
from tumble.visuals.camera import Shake, View
from tumble.visuals.look import HUD, LOOK, Look, look_of
from tumble.visuals.particles import Particles, Sparks
from tumble.visuals.sound import Sound


class Click(list[Entity]):
    """What lay under a click, from back to front."""

    def front(self, who: str) -> Entity | None:
        """The foremost that has this name or tag."""
        return next((entity for entity in reversed(self) if entity.alive and entity.matches(who)), None)


class VisualWorld(PhysicsWorld):
    view: View = shared()
    shaking: tuple[Shake, int] | None = shared(None)
    """The latest shake, and the tick that it began on."""
    sparks: Sparks = nested()

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.sparks = Sparks()
        self.sounds: deque[Sound] = deque(maxlen=64)
        """The latest sounds asked for. The window takes them from here."""
        self.clicks: list[Click] = []
        """Those of this tick."""

    def under(self, x: float, y: float) -> Click:
        def hud(entity: Entity) -> bool:
            return self.store.has(entity.row, HUD)

        found = [e for e in self._queries.at_point(x, y, None, any_box=True) if not hud(e)]
        if self.store.used & HUD.bit:
            found += filter(hud, self._queries.at_point(*self.view.to_window(x, y), None, any_box=True))
        return Click(entity for entity in found if Look not in entity or entity[Look].visible)

    def clicked(self, who: str) -> list[Entity]:
        """For each click of this tick, the foremost under it that has this name or tag."""
        return [entity for click in self.clicks if (entity := click.front(who))]

    def _build(self, cls: type, fields: Mapping[str, Any]) -> Any:
        return kind_of(cls).build(fields, self.store.scope)

    def play(self, file: str | None = None, **fields: Any) -> None:
        """Plays a sound file, or a beep: `world.play(beep=440)`."""
        self.sounds.append(self._build(Sound, {"file": file, **fields}))

    def shake(self, **fields: Any) -> None:
        self.shaking = (self._build(Shake, fields), self.store.now)

    def burst(self, at: Spot, **fields: Any) -> None:
        """Throws out particles from a point, an entity, or all with a name or tag."""
        spray = self._build(Particles, fields)
        for spot in self.tagged(at) if isinstance(at, str) else [at]:
            self.sparks.burst(self, spray, *self._point(spot))

    def flash(self, who: Entity | str, color: Any = "white", duration: float | str = 0.1) -> None:
        for entity in self.each(who):
            if entity.alive and not isinstance(entity, Tile):
                look = look_of(self.store, entity)
                LOOK.write(self.store, entity.row, "flash", to_color(color))
                look.flash_until = self.store.now + self.ticks(duration)
