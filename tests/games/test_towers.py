"""Towers, played with the pointer alone. A plan lists what to build or upgrade, each with its column and row."""

from pathlib import Path

import pytest

import tumble
from tumble import Health, Spawner, Text
from tumble.testing import relaunch

MAZE = """
    bow:7,6 bow:9,6 bow:7,5 wall:7,4 wall:7,7 wall:7,8 wall:7,9 wall:9,7 wall:9,8 wall:9,5 wall:9,4 wall:9,3 wall:9,9
    cannon:11,6 bow:11,5 wall:11,2 wall:11,3 wall:11,4 wall:11,7 up:9,6 up:7,6 up:11,6 up:7,5 up:9,6 frost:6,6
    up:11,6 up:7,6 spark:13,6 up:6,6 up:7,5 up:11,5 up:13,6 up:11,5 up:13,6 up:6,6 spark:13,5 up:13,5
"""


@pytest.fixture
def world():
    world = tumble.load("towers")
    world.step()
    return world


def square(column, row):
    return 48 * column + 24, 48 * row + 24


def click(world, *where):
    world.click(*where)
    world.step(2)


def build(world, what, column, row):
    click(world, f"buy_{what}")
    click(world, *square(column, row))
    return bool(world.at_point(*square(column, row), "tower"))


def upgrade(world, column, row):
    click(world, *square(column, row))
    gold = world.vars["gold"]
    click(world, "upgrade")
    return world.vars["gold"] < gold


def play(world, plan=""):
    """Buys each thing as soon as it can, and sends each wave at once."""
    steps = [step.replace(":", ",").split(",") for step in plan.split()]
    while world.vars["state"] == "playing":
        while steps:
            what, *place = steps[0]
            if not (upgrade(world, *map(int, place)) if what == "up" else build(world, what, *map(int, place))):
                break
            steps.pop(0)
        click(world, "send")
        world.point(-100, -100)
        world.step(90)
    world.step(90)


def sign(world, name):
    for letter in name + "\n":
        world.type(letter)
        world.step()
    world.step()


def texts(world):
    return [text.text for _, (text,) in world.query(Text)]


def test_a_sensible_maze_wins_narrowly(world):
    play(world, MAZE)
    assert (world.vars["won"], world.vars["wave"]) == (1, 10)
    assert 0 < world.vars["lives"] <= 10
    assert "The keep stands!" in texts(world)


def test_the_waves_come_unasked_and_no_effort_loses(world):
    world.step(75 * 60)
    assert (world.vars["won"], world.vars["wave"], world.vars["lives"]) == (0, 1, 0)
    assert "The keep has fallen" in texts(world)


def test_creeps_go_round_a_wall_and_bats_go_over(world):
    for row in range(4, 10):
        assert build(world, "wall", 7, row)
    crossed = {}
    creeps = [world.spawn(sort, position=(12, 278)) for sort in ("slime", "bat")]
    for _ in range(40):
        world.step(10)
        for creep in creeps:
            if world.center(creep).x > 7.5 * 48:
                crossed.setdefault(creep, world.center(creep).y // 48)
    assert [crossed[creep] for creep in creeps] == [10, 6]


def test_the_last_gap_cannot_be_shut_and_the_refusal_shows(world):
    for row in range(4, 10):
        build(world, "wall", 7, row)
    gold = world.vars["gold"]
    assert not build(world, "wall", 7, 10)
    assert world.vars["gold"] == gold and world.vars["ghost_tint"] == "red"
    assert "cross" in world and "In the way!" in texts(world)


def test_a_creep_cannot_be_built_on_or_walled_in(world):
    for place in ((14, 4), (16, 4), (15, 3)):
        assert build(world, "wall", *place)
    world.spawn("slime", position=(15 * 48 + 12, 4 * 48 - 10), creep={"pace": 0})
    assert not build(world, "wall", 15, 4)
    assert not build(world, "wall", 15, 5)


def test_one_ghost_follows_the_pointer_from_plot_to_plot(world):
    for place in ((5, 5), (6, 5), (5, 5)):
        world.point(*square(*place))
        world.step(2)
        assert [ghost.position for ghost in world.tagged("ghost")] == [square(*place)]
    world.point("send")
    world.step(2)
    assert "ghost" not in world


def test_nothing_is_built_on_credit(world):
    assert [build(world, "spark", column, 3) for column in (2, 3, 4)] == [True, True, False]
    assert world.vars["gold"] == 0 and "Too dear" in texts(world)


@pytest.mark.parametrize("sort", ["bow", "cannon", "frost", "spark"])
def test_a_tower_is_upgraded_twice_and_sold_for_three_quarters(world, sort):
    world.vars["gold"] = 1000
    build(world, sort, 5, 5)
    assert str(1000 - world.vars["gold"]) == world[f"buy_{sort}"][tumble.Button].text
    assert world.vars["reach"] == world[sort][Spawner].within
    assert [upgrade(world, 5, 5) for _ in range(3)] == [True, True, False]
    assert world["tower"].matches(f"{sort}3")
    spent = 1000 - world.vars["gold"]
    click(world, "sell")
    assert world.vars["gold"] == 1000 - spent + spent * 3 // 4
    assert "tower" not in world and build(world, "wall", 5, 5)


def test_frost_slows_a_creep_and_a_cannon_spares_a_bat(world):
    build(world, "frost", 2, 5)
    build(world, "cannon", 2, 7)
    bat = world.spawn("bat", position=(60, 278))
    world.step(30)
    assert bat.velocity.length == pytest.approx(0.6 * 80) and bat[Health].points == 9 and "shell" not in world


def test_names_stay_as_typed_and_the_best_five_outlast_the_window(world):
    for name, score in (("{gold}", 50), ("Zoë 雪", 70), ("", 20), ("Last", 10), ("Tie", 20), ("{x", 30)):
        world.vars.update(score=score, lives=0, player="")
        world.step(90)
        sign(world, name)
        table = texts(world)
        click(world, "again")
        world.step(60)
        assert (world.vars["state"], world.vars["lives"]) == ("playing", 20)
    assert "Zoë 雪\n{gold}\n{x\nNobody\nTie" in table and "70\n50\n30\n20\n20" in table
    assert relaunch(world).vars["best_names"] == "Zoë 雪\n{gold}\n{x\nNobody\nTie"


def test_the_game_has_at_most_sixty_lines_of_python():
    assert len((Path(__file__).parents[2] / "games/towers.py").read_text().splitlines()) <= 60
