"""Slips are reported once, and what is right is left alone."""

from pathlib import Path

import pytest

import tumble
from tumble import TumbleWarning, World
from tumble.core.slips import meant

pytestmark = pytest.mark.filterwarnings("error::tumble.TumbleWarning")
ROOT = Path(__file__).parents[2]
LEVEL = """
    systems: logic.py
    prefabs: {coin: {shape: gold}}
    entities: [{name: player, hitbox: [8, 8]}, {use: coin}]
    rules:
      - {when: {touch: [player, coin]}, do: {destroy: coin}}
"""
LOGIC = "from tumble import *\n@system\ndef logic(world):\n    %s\n"


@pytest.mark.parametrize("pair", ["cion coin", "coins coin", "Coin coin", "enemies enemy", "scor score", "scire score"])
def test_these_are_misspellings(pair):
    word, known = pair.split()
    assert meant(word, [known]) == known


@pytest.mark.parametrize("pair", ["wall ball", "player2 player1", "ball_y ball_x", "lives level", "bat bag", "hp mp"])
def test_these_are_other_words(pair):
    word, known = pair.split()
    assert meant(word, [known]) is None


@pytest.mark.parametrize(
    "lookup",
    [
        lambda world: world.tagged("cion"),
        lambda world: "cion" in world,
        lambda world: world.destroy("cion"),
        lambda world: world.touches("coin", "cion"),
        lambda world: world.clicked("cion"),
        lambda world: world.in_box(0, 0, 9, 9, "cion"),
        lambda world: world.at_point(1, 1, "cion"),
        lambda world: world.raycast((-1, 1), (9, 1), "cion"),
    ],
)
def test_a_misspelt_tag_is_told_once_at_its_line(lookup):
    world = World()
    world.spawn(tag="coin", hitbox=(4, 4))
    world.add_system(lookup)
    with pytest.warns(TumbleWarning, match="Did you mean 'coin'") as caught:
        for _ in range(3):
            world.click(1, 1)
            world.step()
    assert [(each.filename, each.lineno) for each in caught] == [(__file__, lookup.__code__.co_firstlineno)]


def test_a_tag_that_is_given_later_is_no_slip():
    world = World(prefabs={"coin": {}})
    assert world.count("coins") == 0
    world.spawn(tag="coins")


def test_a_program_may_keep_its_own_attributes_on_a_world():
    scoring, plain = World(vars={"score": 0}), World()
    assert not hasattr(plain, "score")
    plain.score = scoring.cache = 1
    with pytest.warns(TumbleWarning, match="does not change the var") as caught:
        scoring.score = 2
        scoring.score += 1
    assert (len(caught), plain.score, scoring.score, scoring.vars["score"]) == (1, 1, 3, 0)
    with pytest.raises(AttributeError, match=r'world\.settings\["speed"\]'):
        print(World(settings={"speed": {"default": True}}).settings.speed)
    with pytest.raises(AttributeError, match=r'world\.vars\["lives"\]'):
        scoring.vars.lives = 3


def test_a_systems_file_does_not_hide_a_touch_that_cannot_happen(write, command):
    write(LOGIC % "pass", "logic.py")
    level = write(LEVEL, "level.yaml")
    for said in (command("check", level), command("run", level, "--ticks", 100)):
        assert said.count("level.yaml:5") == 1 and "nothing called 'coin' has a hitbox" in said


def test_that_is_told_when_the_thing_is_first_spawned(write):
    write(LOGIC % "if world.tick == 50: world.spawn('coin')", "logic.py")
    world = tumble.load(write(LEVEL.replace(", {use: coin}", ""), "level.yaml"))
    world.step(50)
    with pytest.warns(TumbleWarning, match="hitbox"):
        world.step(31)


@pytest.mark.parametrize("gives", ["world['coin'].add(Hitbox((4, 4)))", "world.change('coin', solid=True)"])
def test_python_that_may_give_the_hitbox_is_trusted(write, command, gives):
    write(LOGIC % f"if world.pressed('a'): {gives}", "logic.py")
    assert command("check", write(LEVEL, "level.yaml")) == ""


def test_a_function_that_lacks_the_mark_is_told_from_a_helper(write, command):
    helpers = "def helper(world):\n    pass\ndef alive(world):\n    return True\ndef forgotten(world):\n    pass\n"
    write(LOGIC % "helper(world)" + helpers, "logic.py")
    said = command("check", write("systems: logic.py", "level.yaml"))
    assert "logic.py:9:1: nothing runs forgotten" in said and "1 fault" in said


def has_python(file):
    text = file.read_text("utf-8")
    return "tumble.play(" in text if file.suffix == ".py" else "\nsystems:" in f"\n{text}" and "shared" not in file.name


GAMES = [*(ROOT / "levels").glob("*.yaml"), *(ROOT / "docs/examples").rglob("*.yaml")]
GAMES += (ROOT / "docs/examples").rglob("*.py")


@pytest.mark.parametrize("file", sorted(filter(has_python, GAMES)), ids=lambda file: f"{file.parent.name}/{file.name}")
def test_no_bundled_game_or_example_has_a_slip(file):
    world = tumble.load(file)
    for action in world.level.controls:
        world.tap(action)
    world.click(100, 100)
    world.step(65)
    assert not world.slips.found
