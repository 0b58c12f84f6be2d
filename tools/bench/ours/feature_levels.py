"""A level for each feature, with `count` entities that use it. Things are as dense at any count."""

import math
import random
from collections.abc import Callable
from typing import Any

from ..scenes import SCREEN
from .files import Level

GAP = 48
FLYING: dict[str, Any] = {"velocity": [{"between": [-200, 200]}, {"between": [-200, 200]}], "edges": "bounce"}
BOX: dict[str, Any] = {"hitbox": [12, 12]}
WALKER = BOX | {"gravity": 900, "body": "slide"}
SHEET = {"image": "dot.png", "frame_size": [4, 4]}


def spots(count: int, x: float = 8, y: float = 8) -> list[list[float]]:
    across = math.ceil(math.sqrt(count))
    return [[n % across * GAP + x, n // across * GAP + y] for n in range(count)]


def things(count: int, **thing: Any) -> Level:
    side = math.ceil(math.sqrt(count)) * GAP
    return {
        "size": [side, side],
        "background": "black",
        "camera": {"size": list(SCREEN)},
        "vars": {"events": 0},
        "prefabs": {"thing": thing},
        "entities": [{"use": "thing", "position": spot} for spot in spots(count)],
    }


def beside(level: Level, count: int, x: float, y: float, **other: Any) -> Level:
    """Adds a second sort of entity, at this place in each cell."""
    level["prefabs"]["other"] = other
    level["entities"] += [{"use": "other", "position": spot} for spot in spots(count, x, y)]
    return level


def counting(level: Level, when: dict[str, Any], *deeds: dict[str, Any]) -> Level:
    return level | {"rules": [{"when": when, "do": [*deeds, {"add": {"events": 1}}]}]}


def each(level: Level, fields: Callable[[int], dict[str, Any]]) -> Level:
    for number, entity in enumerate(level["entities"]):
        entity.update(fields(number))
    return level


def on_ledges(count: int, **walker: Any) -> Level:
    return beside(things(count, **WALKER, **walker), count, 0, 20, hitbox=[40, 8], solid=True)


def spawners(count: int) -> Level:
    """Each fires once a second, and they take turns."""
    level = things(count, spawner={"prefab": "other", "every": 1, "speed": 30})
    level["prefabs"]["other"] = {"lifetime": 0.5}
    return each(level, lambda number: {"spawner": {"first": f"{1 + number * 7 % 60} ticks"}})


def meeting(count: int, **thing: Any) -> Level:
    """Half of them fly among the other half, with a rule for their touches."""
    level = things(count, **FLYING, **thing)
    level["prefabs"]["other"] = level["prefabs"]["thing"]
    each(level, lambda number: {"use": ("thing", "other")[number % 2]})
    return counting(level, {"touch": ["thing", "other"]})


def health(count: int) -> Level:
    level = meeting(count, **BOX, health={"points": 1_000_000, "invulnerable": 0.2})
    level["rules"].append({"when": {"touch": ["thing", "other"]}, "do": [{"hurt": "thing"}]})
    return level


def many_tags(count: int) -> Level:
    """A tag for every ten entities, and rules about ten of the tags."""
    tags = max(1, count // 10)
    level = each(meeting(count, **BOX), lambda number: {"tag": f"team{number // 2 % tags}"})
    (rule,) = level["rules"]
    return level | {"rules": [rule | {"when": {"touch": [f"team{n}", "other"]}} for n in range(min(10, tags))]}


def walks(count: int) -> Level:
    """All of them set out for a place that is far away."""
    rule = {"when": "start", "do": {"walk": {"who": "thing", "to": [-100_000, -100_000]}}}
    return things(count, **BOX) | {"rules": [rule]}


def slopes(count: int) -> Level:
    level = things(count, **WALKER, patrol={"speed": 30})
    return beside(level, count, 0, 14, hitbox={"size": [40, 24], "slope": "up"}, solid=True)


def platforms(count: int) -> Level:
    path = {"points": [[6, 12]], "speed": 30}
    return beside(things(count, **WALKER), count, 0, 20, hitbox=[32, 8], solid=True, path=path)


def crates(count: int) -> Level:
    """They fall into piles of five."""
    level = things(count, **WALKER, solid=True)
    piles = spots(count // 5)
    level["size"][1] = 2 * piles[-1][1] + 2 * GAP
    each(
        level,
        lambda number: {"position": [piles[number // 5][0], 2 * piles[number // 5][1] + number % 5 * 14]},
    )
    level["entities"] += [{"position": [x, 2 * y + 72], "hitbox": [24, 4], "solid": True} for x, y in piles]
    return level


def mixed_sizes(count: int) -> Level:
    """Most are 4 px, a tenth are 40 px, and one is half as wide as the level."""
    level = meeting(count, **BOX)
    sizes = {0: level["size"][0] / 2}
    return each(level, lambda number: {"hitbox": [sizes.get(number, 40 if number % 10 == 3 else 4)] * 2})


def one_very_fast(count: int) -> Level:
    """It crosses the level in every tick."""
    level = meeting(count, **BOX)
    level["entities"][0]["velocity"] = [level["size"][0] * 60, level["size"][0] * 50]
    return level


def one_spot(count: int) -> Level:
    """All of them lie on one spot, and a single other thing passes to and fro across it."""
    level = each(things(count, **BOX, body="slide"), lambda number: {"position": [40, 40]})
    level["entities"].append({"name": "other", "position": [0, 40], **BOX, "path": {"points": [[80, 0]]}})
    return counting(level, {"touch": ["other", "thing"], "as_one": True})


def towers(count: int) -> Level:
    """Each has a target of its own in range."""
    level = things(count, **BOX, spawner={"prefab": "shot", "speed": 100, "aim": "other", "within": 40, "every": 0.25})
    level["prefabs"]["shot"] = {"hitbox": [4, 2], "oriented": True, "lifetime": 0.2}
    return beside(level, count, 30, 20, **BOX)


def pushers(count: int) -> Level:
    level = things(count, **BOX, pushable={"by": "other", "speed": 2})
    return beside(level, count, -4, 8, **BOX, body="slide", patrol={"heading": "right", "speed": 2})


def chasers(count: int) -> Level:
    """They make for a target that goes to and fro, past a pillar for every 25 of them."""
    level = things(count, **BOX, chase={"who": "player"})
    level["entities"] += [
        *({"position": spot, **BOX, "solid": True} for spot in spots(count, 30, 30)[::25]),
        {"name": "player", "position": [0, -GAP], **BOX, "path": {"points": [[level["size"][0], 0]]}},
    ]
    return level


def swordsmen(count: int) -> Level:
    """Each thing is a sword, which a bearer of its own carries and turns."""
    level = things(count, hitbox=[10, 4], oriented=True)
    each(level, lambda number: {"attach": {"to": f"bearer{number}", "offset": [12, 0]}})
    beside(level, count, 8, 8, **BOX, **FLYING, facing=True)
    return each(level, lambda number: {"name": f"bearer{number - count}"} if number >= count else {})


def portals(count: int) -> Level:
    """The player runs into the first, again and again, and it leads back to the start."""
    level = things(count, **BOX, portal={"at": "home"})
    level["entities"] += [
        {"name": "home", "position": [-16, 8]},
        {"name": "player", "position": [-16, 8], "velocity": [120, 0], **BOX},
    ]
    return counting(level, {"touch": ["player", "thing"]})


def text_inputs(count: int) -> Level:
    return things(count, text_input={"var": "word", "size": [40, 20]}) | {"vars": {"word": ""}}


def cards(count: int) -> Level:
    level = things(count, shape={"size": [20, 30]}, draggable={"back": "always"})
    return counting(level, {"drop": ["thing", "thing"]})


def in_view(level: Level) -> Level:
    between = random.Random(4).randint
    each(level, lambda number: {"position": [between(0, SCREEN[0] - 16), between(0, SCREEN[1] - 16)]})
    return level | {"size": list(SCREEN)}


def mixed_looks(count: int) -> Level:
    looks: list[dict[str, Any]] = [
        {"shape": {"fill": "tomato", "outline": "white", "corner_radius": 3}},
        {"shape": {"fill": "gold", "radius": 6}},
        {"sprite": {"image": "dot.png"}, "look": {"angle": 30}},
        {"sprite": SHEET, "animation": {"frames": 4}},
    ]
    level = in_view(things(count, **BOX, **FLYING))
    return each(level, lambda number: looks[number % 4] | {"layer": number % 5})


def lit_polygons(count: int) -> Level:
    shape = {"points": [[0, 0], [12, 4], [5, 6], [3, 12]], "outline": "red"}
    return in_view(things(count, **BOX, **FLYING, shape=shape, light=20)) | {"y_sort": True, "darkness": 0.9}


def changing_text(count: int) -> Level:
    level = in_view(things(count, text={"text": "Tick {events}", "size": 12}))
    return counting(level, {"every": "1 ticks"})


def changing_bars(count: int) -> Level:
    level = in_view(things(count, bar={"value": "{events}", "max": 100, "size": [24, 4]}))
    return counting(level, {"every": "1 ticks"})


def panels(count: int) -> Level:
    return in_view(things(count, panel={"image": "dot.png", "size": [14, 14]}, hud=True))


def backdrops(count: int) -> Level:
    """Each is one copy of the image, which drifts."""
    return in_view(things(count, backdrop={"image": "dot.png", "repeat": "none", "scroll": [0.5, 0]}))


def off_screen(count: int) -> Level:
    """Only the first is in view."""
    level = things(count, **BOX, sprite={"image": "dot.png"})
    for entity in level["entities"][1:]:
        entity["position"][0] += 2 * SCREEN[0]
    level["size"][0] += 2 * SCREEN[0]
    return level
