"""The scenes, as levels."""

from tumble import World

from ..measure import Contender, Painter, Reading
from ..scenes import BOX, BULLET, GRAVITY, MAX_FALL, TARGET, TILE, WALKER, Scene
from .files import Level, load


def level_of(scene: Scene, **mover: object) -> Level:
    return {
        "size": [scene.width, scene.height],
        "background": "black",
        "prefabs": {"mover": mover},
        "entities": [{"use": "mover", "position": [x, y], "velocity": [vx, vy]} for x, y, vx, vy in scene.movers],
    }


def swarm_level(scene: Scene, **more: object) -> Level:
    return level_of(scene, hitbox=[BOX, BOX], gravity=GRAVITY, edges="bounce", **more)


def crowd_level(scene: Scene) -> Level:
    """Patrol turns a walker at a wall, as the peers do. Without it they would all come to rest in time."""
    gravity, patrol = {"pull": GRAVITY, "max_speed": MAX_FALL}, {"turn_at_ledges": False}
    level = level_of(scene, hitbox=[WALKER, WALKER], gravity=gravity, body="slide", edges="wrap", patrol=patrol)
    for walker in level["entities"]:
        speed = walker["velocity"][0]
        walker["patrol"] = {"speed": abs(speed), "heading": "left" if speed < 0 else "right"}
    rows = [["."] * (scene.width // TILE) for _ in range(scene.height // TILE)]
    for column, row in scene.tiles():
        rows[row][column] = "="
    level["prefabs"]["ground"] = {"hitbox": [TILE, TILE], "solid": True}
    return level | {"map": {"tile": TILE, "legend": {"=": "ground"}, "rows": ["".join(row) for row in rows]}}


def bullets_level(scene: Scene) -> Level:
    level = level_of(scene, hitbox=[BULLET, BULLET], edges="wrap")
    level["prefabs"]["target"] = {"hitbox": [TARGET, TARGET]}
    level["entities"] += [{"use": "target", "position": [x, y]} for x, y, _, _ in scene.fixed]
    return level | {"systems": "bullet_systems.py", "vars": {"side": scene.width}}


def movers(world: World) -> Reading:
    with world.columns("mover") as crowd:
        rows = zip(crowd.ids.tolist(), crowd.position.tolist(), crowd.velocity.tolist(), strict=True)
        return {key: (x, y, vx, vy) for key, (x, y), (vx, vy) in rows}


class Played(Contender):
    def __init__(self, level: Level) -> None:
        self.world = load(level)

    def step(self) -> None:
        self.world.step()

    def read(self) -> Reading:
        return movers(self.world)


class Swarm(Played):
    def __init__(self, scene: Scene) -> None:
        super().__init__(swarm_level(scene))


class Crowd(Played):
    def __init__(self, scene: Scene) -> None:
        super().__init__(crowd_level(scene))


class Bullets(Played):
    def __init__(self, scene: Scene) -> None:
        super().__init__(bullets_level(scene))


class Frame(Played, Painter):
    def __init__(self, scene: Scene) -> None:
        # Imported here, so that the other scenes' memory does not count pyglet.
        from . import drawing

        super().__init__(swarm_level(scene, sprite={"image": "dot.png"}))
        self.drawing = drawing

    def draw(self) -> None:
        self.drawing.draw(self.world)

    def finish(self) -> None:
        self.drawing.finish()

    def pixels(self) -> bytes:
        from tumble.window.shot import studio

        return studio()[2].read().convert("RGBA").tobytes()
