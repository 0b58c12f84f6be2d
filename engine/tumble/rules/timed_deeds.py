"""The deeds that take time, apart from those of dialogue."""

from dataclasses import replace

from tumble.core.deeds import EventEntities, deed
from tumble.core.entity import Entity
from tumble.core.values import Duration, Pair, Positive, Who
from tumble.gameplay.walk import start_walk
from tumble.rules.sequences import Pause
from tumble.rules.world import CUTSCENE, SequenceWorld
from tumble.visuals.camera import Pan


@deed(varies=True)
def wait(world: SequenceWorld, duration: Duration) -> Pause:
    """Waits, and then does the rest of the list. A freeze holds it up, unless play was already frozen when it began.

    duration: For how long.
    """
    return timer(world, world.ticks(duration))


def timer(world: SequenceWorld, ticks: int) -> Pause:
    return world.sequences.timer(ticks, None if world.frozen else world.age)


@deed(changes=True, varies=True)
def walk(
    world: SequenceWorld, who: Who, to: Who | Pair, event: EventEntities, speed: Positive | None = None
) -> Pause | None:
    """Walks things to a place. The rest of the list runs when all have arrived, or can get no nearer.

    who: A name or tag.
    to: A name or tag, whose middle it goes to, or a position.
    speed: Pixels a second. By default that of its `move`, or else 80.
    """
    walkers = [each for each in event.each(world, who) if each.alive]
    targets: list[Entity] = event.each(world, to) if isinstance(to, str) else []
    if not walkers or (isinstance(to, str) and not targets):
        return None
    pause = world.sequences.pause()
    world.sequences.walks.add(pause.number)
    for walker in walkers:
        start_walk(world, walker, targets if isinstance(to, str) else to, speed, pause.number)
    return pause


def _camera_target(world: SequenceWorld, who: str, event: EventEntities) -> str | int | Pair:
    """Tiles and the dead stay where they are, so their middle is a point."""
    store = world.store
    if who not in event and not store.tiles.among(store.matching(who)):
        return who
    things = event.each(world, who)
    if len(things) == 1 and things[0].id in store.row_of:
        return things[0].id
    points = [*map(world.center, things), *(each.center for each in event.remains.get(who, ()))]
    if not points:
        return world.view.to_level(*(side / 2 for side in world.view.window_size))
    xs, ys = zip(*points, strict=True)
    return ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)


@deed(varies=True)
def camera(world: SequenceWorld, event: EventEntities, to: Who | Pair | None = None, over: Duration = 0.5) -> Pause:
    """Moves the camera to something, and follows that.

    If more of the list takes time after this, the camera comes back when the list ends. Otherwise it stays.

    to: A name or tag, or a point. With none, the camera goes back to the level's own.
    over: How long the move takes.
    """
    ticks = max(1, world.ticks(over))
    pause = world.sequences.timer(ticks, None)
    target = _camera_target(world, to, event) if isinstance(to, str) else to
    world.view = replace(world.view, pan=Pan(target, world.view.corner, ticks, number=pause.number))
    return pause


@deed
def cutscene(world: SequenceWorld) -> object:
    """Takes the controls from the player until the list ends, and then gives them and the camera back."""
    return CUTSCENE
