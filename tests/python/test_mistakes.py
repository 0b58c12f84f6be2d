"""Mistakes that beginners make in Python. Each goes between START and END, and `# !` marks the line at fault."""

import re

import pytest

import tumble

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
    "a misspelt field in a prefab": (
        'tumble.World(\n    prefabs={\n        "gem": {"shape": {"fil": "red"}},  # !\n    }\n)'
    ),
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


CURES = {
    "a misspelt key of the world": "Did you mean 'background'?",
    "a width and height in place of a size": "World(size=(800, 600))",
    "a misspelt field in a prefab": "Did you mean 'fill'?",
    "an image that is not there": "Did you mean 'aliens.png'?",
    "a misspelt prefab": "Did you mean 'coin'?",
    "x and y in place of a position": "position=(x, y)",
    "a position with no keyword": "position=(1, 2)",
    "a component's class in place of one": "Velocity(...)",
    "x on an entity": "position.x",
    "pos on an entity": "position",
    "a British colour": "'color'",
    "a misspelt field of one's own component": "'points'",
    "a field with no type": "points: int = 3",
    "a var read with a dot": 'world.vars["score"]',
    "a var set on the world": 'world.vars["score"]',
    "a misspelt var that is written": "Did you mean 'score'?",
    "a global that is not declared": 'world.vars["lives"]',
    "a query with no comma": "for entity, (position,) in world.query(Position):",
    "a query unpacked flat": "for entity, (position, shape) in world.query(Position, Shape):",
    "a query by tag": "world.tagged('coin')",
    "a misspelt tag": "Did you mean 'coin'?",
    "a touch of what has no hitbox": "hitbox=True",
    "a list in place of one entity": "for entity in",
    "a misspelt key": None,
    "a function that is never added": "Write `@system` above `def update(world):`",
    "a system that is called as it is added": "world.add_system(update)`",
    "a system with no parameter": "def update(world):",
    "a loop of one's own in a start system": "cannot call world.step()",
    "a sound's name given to tumble.play": "world.play('coin.wav')",
    "a game that is never played": "tumble.play(world)",
}


@pytest.mark.parametrize("mistake", [mistake for mistake in MISTAKES if CURES[mistake]])
def test_a_mistake_is_told_once_with_its_line_and_its_cure(mistake, write, command):
    program = START + MISTAKES[mistake] + END
    write("", "aliens.png")
    said = command("run", write(program))
    assert CURES[mistake] in said, said
    assert "engine" not in said and "Traceback" not in said, said
    for line in (number for number, text in enumerate(program.splitlines(), 1) if text.endswith("# !")):
        assert len(re.findall(rf'game.py(:|", line ){line}\b', said)) == 1, said


def test_spacebar_simply_works_and_a_key_that_does_not_has_its_cure(write, command):
    program = START + MISTAKES["a misspelt key"].replace("pass", "coin.destroy()") + END
    world = tumble.load(write(program))
    world.press("space")
    world.step()
    assert "coin" not in world
    assert "Did you mean 'space'?" in command("run", write(program.replace("spacebar", "spce")))


def test_the_game_with_no_mistake_is_told_nothing(write, command):
    assert command("run", write(START + END)) == ""
