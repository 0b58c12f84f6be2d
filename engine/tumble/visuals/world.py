"""The part of a world that the player sees, hears and points at."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from tumble.core.changes import Changes
from tumble.core.entity import Entity
from tumble.core.errors import GameError
from tumble.core.kind import kind_of
from tumble.core.state import nested, shared
from tumble.core.store import Rows
from tumble.core.values import to_color
from tumble.core.vector import Vec
from tumble.physics.hud import Hud
from tumble.physics.world import PhysicsWorld, Spot
from tumble.visuals.areas import Point
from tumble.visuals.camera import Shake, View
from tumble.visuals.drawing import Drawing
from tumble.visuals.hit_test import Pointer
from tumble.visuals.look import LOOK, look_of
from tumble.visuals.order import YSort
from tumble.visuals.particles import ParticleBuffer, Particles
from tumble.visuals.picking import Picker
from tumble.visuals.sound import MusicCue, Sound
from tumble.visuals.spaces import depth_of, to_level
from tumble.visuals.sprite import with_first_frame


class Click(list[Entity]):
    """What lay under a click, front first."""

    refuses: Callable[[Entity], bool] | None = None
    """Whether a thing takes no click. It is asked again for each, as the last may have spent what a button costs."""

    def front(self, who: str) -> Entity | None:
        """The foremost that has this name or tag."""
        return next((entity for entity in self if entity.alive and entity.matches(who)), None)


class VisualWorld(PhysicsWorld):
    view: View = shared()
    shaking: tuple[Shake, int] | None = shared(None)
    """The latest shake, and the tick that it began on."""
    music: MusicCue = shared(MusicCue())
    particles: ParticleBuffer = nested()

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.particles = ParticleBuffer()
        self.draw = Drawing(self.store, self._point_in)
        self._picker = Picker(self.space)
        self.sounds: deque[Sound] = deque(maxlen=64)
        """The latest sounds asked for. The window takes them from here."""
        self.clicks: list[Click] = []
        """Those of this tick."""

    def changes(self, written: Mapping[str, Any]) -> Changes:
        return super().changes(with_first_frame(written) if written.get("animation") is False else written)

    def _change(self, who: Entity | str, fields: Mapping[str, Any]) -> None:
        super()._change(who, with_first_frame(fields) if "sprite" in fields else fields)

    @property
    def _font(self) -> str | None:
        """The level's. Only a World has one."""
        return None

    @property
    def y_sort(self) -> YSort | None:
        """None unless the level has `y_sort`."""
        return None

    def under(self, x: float, y: float, who: str | None = None) -> list[Entity]:
        """What a click at this point of the level would find, front first."""
        return self.pick((x, y), who)

    def pick(
        self, point: Point, who: str | Rows | None = None, reach: float = 0.0, inspects: bool = False
    ) -> list[Entity]:
        """As `under`, among these rows if you like, and with the inspector's options."""
        pointer = Pointer(*point, self.view.eye, reach, inspects)
        return self._picker.pick(pointer, who, self._font, self.y_sort)

    def at_point(self, x: float, y: float, who: str | None = None) -> list[Entity]:
        """The entities whose hitboxes hold a point of the level, or on the HUD lie over it, in id order."""
        return self._queries.at_point(x, y, who, self.view.to_window)

    def shown_at(self, entity: Entity) -> Vec:
        """The point of the level that the entity's centre is drawn over."""
        x, y = self.center(entity)
        return Vec(*to_level((x, y), depth_of(entity), self.view.eye))

    def _point_in(self, hud: bool, spot: Spot) -> Vec:
        spot = self[spot] if isinstance(spot, str) else spot
        if not isinstance(spot, Entity) or (Hud in spot) == hud:
            return self._point(spot)
        point = self.shown_at(spot)
        return Vec(*self.view.to_window(*point)) if hud else point

    def clicked(self, who: str) -> list[Entity]:
        """For each click of this tick, the foremost under it that has this name or tag."""
        if self.clicks or not isinstance(who, str):
            self.store.matching(who)  # Tells of a word that nothing has.
        return [entity for click in self.clicks if (entity := click.front(who))]

    def _build(self, cls: type, fields: Mapping[str, Any]) -> Any:
        return kind_of(cls).build(fields, self.store.scope)

    def play(self, file: str | None = None, **fields: Any) -> None:
        """Plays a sound file, or a beep: `world.play(beep=440)`."""
        if file is None and not fields:
            raise GameError('this plays a sound, such as "coin.wav". For the window, write `tumble.play(world)`.')
        self.sounds.append(self._build(Sound, {"file": file, **fields}))

    def shake(self, **fields: Any) -> None:
        self.shaking = (self._build(Shake, fields), self.store.now)

    def burst(self, at: Spot, **fields: Any) -> None:
        """Throws out particles from a point, an entity, or all with a name or tag."""
        spray = self._build(Particles, fields)
        for spot in self.tagged(at) if isinstance(at, str) else [at]:
            self.particles.burst(self, spray, self._point(spot), isinstance(spot, Entity) and Hud in spot)

    def flash(self, who: Entity | str, color: Any = "white", duration: float | str = 0.1) -> None:
        for entity in self.each(who):
            if entity.alive:
                look = look_of(self.store, entity)
                LOOK.write(self.store, entity.row, "flash", to_color(color))
                look.flash_until = self.store.now + self.ticks(duration)
