"""Loading a level whose entities all differ, against only parsing its text with PyYAML's C loader."""

import gc
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import yaml

import tumble

from ..measure import Result, require, times_of
from .files import flow, write

Written = dict[str, Any]
SIDE = 8000
ROUNDS = 3
PREFABS = {
    "coin": {"hitbox": {"radius": 6}, "shape": {"fill": "gold"}},
    "wall": {"solid": True},
    "walker": {"hitbox": [12, 16], "gravity": 900, "body": "slide", "patrol": {}, "shape": {"fill": "red"}},
    "bat": {"hitbox": [14, 8], "edges": "bounce", "shape": {"fill": "purple"}},
    "tree": {"sprite": "dot.png", "layer": -1},
    "lamp": {"sprite": "dot.png", "light": {"radius": 80}},
}
SHARES = {"coin": 20, "wall": 25, "walker": 15, "bat": 10, "tree": 15, "lamp": 4, "star": 10, "sign": 1}
"""How many of each sort there are in a hundred. The last two use no prefab."""


def _own_components(sort: str, rng: Random) -> Written:
    def number(low: float, high: float) -> float:
        return round(rng.uniform(low, high), 2)

    color, size = f"#{rng.randrange(2**24):06x}", [rng.randint(8, 400), rng.randint(8, 200)]
    sorts: dict[str, Written] = {
        "coin": {},
        "wall": {"hitbox": size, "shape": {"fill": color}},
        "walker": {"patrol": {"speed": number(20, 90), "heading": rng.choice(["left", "right"])}},
        "bat": {"velocity": [number(-90, 90), number(-90, 90)], "health": rng.randint(1, 5)},
        "tree": {"look": {"scale": number(0.5, 3), "angle": number(-8, 8), "tint": color}},
        "lamp": {"light": {"radius": number(40, 200), "color": color}},
        "star": {"shape": {"radius": number(1, 5), "fill": [rng.randrange(256) for _ in "rgb"]}},
        "sign": {"text": {"text": f"{number(1, 99)} miles to go", "size": rng.randint(10, 24), "color": color}},
    }
    return sorts[sort]


def entities(count: int, seed: int = 0) -> Iterator[Written]:
    rng = Random(seed)
    for index, sort in enumerate(rng.choices(list(SHARES), list(SHARES.values()), k=count)):
        entity: Written = {"use": sort} if sort in PREFABS else {}
        if rng.random() < 0.1:
            entity["name"] = f"{sort}_{index}"
        if rng.random() < 0.3:
            entity["tag"] = [f"zone_{rng.randrange(60)}", f"wave_{rng.randrange(20)}"][: rng.randint(1, 2)]
        entity["position"] = [round(rng.uniform(0, SIDE), 1), round(rng.uniform(0, SIDE), 1)]
        yield entity | _own_components(sort, rng)


def write_level(count: int) -> Path:
    """Each entity is on one line in braces, or has a line for each component, by the toss of a coin."""
    path, rng = write({"size": [SIDE, SIDE], "prefabs": PREFABS}), Random(1)
    with path.open("a", encoding="utf-8") as file:
        file.write("entities:\n")
        for entity in entities(count):
            block = "\n    ".join(f"{key}: {flow(value)}" for key, value in entity.items())
            file.write(f"  - {rng.choice([block, flow(entity)])}\n")
    return path


def _require_all_of(written: list[Written], world: tumble.World) -> None:
    made = world.entities()
    require(len(made) == len(written), "the level's entities are not all there")
    for entity, keys in zip(made, written, strict=True):
        placed = list(entity.position) == keys["position"] and entity.name == keys.get("name")
        sized = "hitbox" not in keys or list(entity.hitbox.size or ()) == keys["hitbox"]
        require(placed and sized and set(keys.get("tag", ())) <= set(entity.tags), f"{entity} is not as written")


def loading(count: int) -> Result:
    """The best of some rounds, in which the two take turns."""
    tumble.load(write_level(200))  # Imports and first calls are the first frame's cost, and have their own row.
    path, written = write_level(count), list(entities(count))
    ours, theirs = [], []
    made: list[Any] = []
    gc.freeze()  # PyYAML sets off the collector, which should not have the engine's own objects to go through.
    for _ in range(ROUNDS):
        ours += times_of(lambda: made.append(tumble.load(path)), 0, 1)
        _require_all_of(written, made.pop())
        gc.collect()
        theirs += times_of(lambda: made.append(yaml.load(path.read_bytes(), yaml.CSafeLoader)), 0, 1)
        require(made.pop()["entities"] == written, "PyYAML read something else")
        gc.collect()
    return {"ms": min(ours), "CSafeLoader ms": min(theirs)}
