import json
import textwrap

import pytest

SHARED = """
vars: {gold: 0}
prefabs:
  player: {body: slide, hitbox: [10, 10], health: 5, move: {speed: 120, left: left, right: right}}
  door: {hitbox: [10, 10], portal: {fade: 0}}
  chest: {hitbox: [10, 10], shape: {fill: orange}, remember: true}
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), "utf-8")
        return tmp_path / name

    write("shared.yaml", SHARED)
    return write


@pytest.fixture
def rooms(write):
    """Writes a town and a cave, with a door each way, and gives the town's path. `more` is of both."""

    def rooms(town="", cave="", more="", town_door="east", cave_door="west"):
        for name, own, door, there, at in (
            ("cave", cave, cave_door, "town", town_door),
            ("town", town, town_door, "cave", cave_door),
        ):
            x = 100 if name == "town" else 20
            way = f"{{use: door, name: {door}, position: [{x}, 0], portal: {{level: {there}.yaml, at: {at}}}}}"
            entities = f"[{{use: player, name: player, position: [50, 0]}}, {way}, {own}]"
            path = write(f"{name}.yaml", f"include: shared.yaml\nentities: {entities}\n{textwrap.dedent(more)}")
        return path

    return rooms


@pytest.fixture
def through():
    """Steps off the door and walks into it."""

    def through(world, door=None):
        room, door = world.level, world[door or "portal"]
        world["player"].position = door.position + (0, 40)
        world.step(2)
        world["player"].position = door.position
        for _ in range(60):
            world.step()
            if world.level is not room:
                return world
        raise AssertionError("the door led nowhere")

    return through


@pytest.fixture
def tiled(write):
    """Writes a map of objects, each a class, a name, an x and its properties, with these empty layers."""

    def tiled(name, *objects, layers=()):
        made = [
            {"id": x, "type": kind, "name": called, "x": x, "y": 0, "width": 10, "height": 10}
            | {"properties": [{"name": key, "type": "string", "value": value} for key, value in keys.items()]}
            for kind, called, x, keys in objects
        ]
        groups = [{"type": "objectgroup", "name": each, "objects": []} for each in layers]
        size = {"width": 20, "height": 10, "tilewidth": 10, "tileheight": 10, "orientation": "orthogonal"}
        things = {"type": "objectgroup", "name": "things", "objects": made}
        return write(name, json.dumps(size | {"tilesets": [], "layers": [*groups, things]}))

    return tiled


@pytest.fixture
def ldtk(write):
    """Writes a world whose levels each have entities: an identifier, an x and its fields."""

    def ldtk(name, **levels):
        def entity(kind, x, fields):
            values = [{"__identifier": key, "__type": "String", "__value": value} for key, value in fields.items()]
            return {"__identifier": kind, "px": [x, 0], "width": 10, "height": 10, "fieldInstances": values}

        layer = {"__identifier": "Things", "__cWid": 20, "__cHei": 10, "__gridSize": 10, "layerDefUid": 1}
        made = [
            {"identifier": level, "pxWid": 200, "pxHei": 100}
            | {"layerInstances": [layer | {"entityInstances": [entity(*each) for each in entities]}]}
            for level, entities in levels.items()
        ]
        return write(name, json.dumps({"defs": {}, "levels": made}))

    return ldtk
