"""Mistakes that beginners make in Python. Each goes between START and END, and `# !` marks the line at fault."""

import pytest

START = """\
import tumble
from tumble import Position, Shape, Text, Velocity, component, system

world = tumble.World(
    size=(640, 480),
    vars={"score": 0},
    controls={"jump": "space"},
    prefabs={"coin": {"hitbox": [16, 16], "shape": "gold"}, "ghost": {"shape": "white"}},
)
player = world.spawn(name="player", position=(0, 0), hitbox=[32, 32], shape="red")
coin = world.spawn("coin", position=(8, 8))
"""
END = "\ntumble.play(world)\n"


def each_tick(*lines):
    return "def update(world):\n" + "".join(f"    {line}\n" for line in lines) + "world.add_system(update)"


MISTAKES = {
    "a misspelt key of the world": 'tumble.World(backround="navy")  # !',
    "a width and height in place of a size": "tumble.World(800, 600)  # !",
    "a misspelt field in a prefab": 'tumble.World(\n    prefabs={\n        "gem": {"shape": {"fil": "red"}},  # !\n    }\n)',
    "an image that is not there": 'world.spawn(sprite="alien.png")  # !',
    "a misspelt prefab": 'world.spawn("cion")  # !',
    "x and y in place of a position": 'world.spawn("coin", x=10, y=20)  # !',
    "a position with no keyword": 'world.spawn("coin", (10, 20))  # !',
    "a component's class in place of one": "world.spawn(Velocity)  # !",
    "x on an entity": each_tick("coin.x += 1  # !"),
    "pos on an entity": "coin.pos = (10, 20)  # !",
    "a British colour": 'world.spawn(Text("Hello", colour="red"))  # !',
    "a misspelt field of one's own component": (
        "@component\nclass Lives:\n    points: int = 3\nplayer.add(Lives())\nplayer[Lives].pionts = 1  # !"
    ),
    "a field with no type": "@component  # !\nclass Lives:\n    points = 3",
    "a var read with a dot": each_tick("world.vars.score += 1  # !"),
    "a var set on the world": each_tick("world.score = 1  # !"),
    "a misspelt var that is written": each_tick('world.vars["scroe"] = 1  # !'),
    "a global that is not declared": "lives = 3\n" + each_tick("lives -= 1  # !"),
    "a query with no comma": each_tick("for entity, (position) in world.query(Position):", "    position.x += 1  # !"),
    "a query unpacked flat": each_tick("for entity, position, shape in world.query(Position, Shape):  # !", "    pass"),
    "a query by tag": each_tick('for entity in world.query("coin"):  # !', "    pass"),
    "a misspelt tag": each_tick('for _, found in world.touches("player", "coins"):  # !', "    found.destroy()"),
    "a touch of what has no hitbox": (
        'world.spawn("ghost")\n' + each_tick('if world.touches("player", "ghost"):  # !', "    player.destroy()")
    ),
    "a list in place of one entity": each_tick('world.tagged("coin").destroy()  # !'),
    "a misspelt key": each_tick('if world.held("spacebar"):  # !', "    pass"),
    "a function that is never added": "def update(world):  # !\n    coin.destroy()",
    "a system that is called as it is added": "def update(world):\n    pass\nworld.add_system(update(world))  # !",
    "a system with no parameter": "def update():\n    pass\nworld.add_system(update)  # !",
    "a loop of one's own in a start system": (
        'def begin(world):\n    world.step(60)  # !\nworld.add_system(begin, after="start")'
    ),
    "a sound's name given to tumble.play": each_tick('tumble.play("coin.wav")  # !'),
    "a game that is never played": "raise SystemExit",
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_is_a_program_that_python_accepts(mistake):
    compile(START + MISTAKES[mistake] + END, "game.py", "exec")
