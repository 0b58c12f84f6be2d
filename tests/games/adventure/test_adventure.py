from random import Random

import pytest

PUZZLES = ("mill", "cellar")


def enter(pip, room, at="entrance", **story):
    pip.world.vars.update(story)
    pip.world.goto(f"adventure/{room}.yaml", at=at)
    pip.hold(ticks=2)


def buy(pip, *goods):
    pip.go("entrance")
    pip.hold("up", ticks=40)
    pip.press_talk(*goods)


def find_the_hens(pip):
    pip.talk("bram")
    pip.leave("from_woods", "right")
    for who in ("chest", "marge", "peck", "chest"):
        pip.go(who)
    pip.leave("from_mere", "down")
    pip.go("gerald")
    pip.go("chest")
    pip.leave("from_village", "up")
    assert all(pip.world.vars[f"found_{hen}"] for hen in ("marge", "peck", "gerald"))
    pip.talk("bram")
    pip.watch(lambda: "lanterns" in pip.heard[-1])


def light(pip, braziers):
    for _ in range(braziers):
        pip.go("cold")
        if cold := pip.world.nearest("player", "cold", within=24):
            pip.strike(cold)
        pip.hold(ticks=20)


def fight_the_duchess(pip):
    world, phases = pip.world, set()
    for _ in range(6_000):
        pip.read(*["Give it back"] * ("boss" in world))
        if pip.room != "lair":
            return phases
        phases.add(world.vars["phase"])
        if "player" not in world or "boss" not in world:
            pip.hold(ticks=10)
        elif world.nearest("player", "boss", within=27):
            pip.step_away("boss")
        elif foe := world.nearest("player", "danger", within=24) or world.nearest("player", "boss", within=34):
            pip.strike(foe)
        else:
            pip.step_to(pip.cell("boss"))
    pytest.fail("the Duchess is still there")


def test_the_game_is_played_to_its_end_with_a_break_in_the_cave(pip):
    find_the_hens(pip)
    pip.leave("from_shop", "up")
    buy(pip, "Lantern", "Whetstone")
    pip.leave("entrance", "down")
    pip.leave("from_mill", "up")
    for room in PUZZLES:
        assert pip.room == room
        pip.solve()
        pip.leave("from_below", "up")
    light(pip, 2)

    coins = pip.world.vars["coins"]
    pip.quit_and_continue()
    assert (pip.room, pip.world.count("cold"), pip.world.count("flame")) == ("cave", 2, 2)
    assert (pip.world.vars["power"], pip.world.vars["has_lantern"]) == (2, True)
    assert 0 < pip.world.vars["coins"] <= coins

    light(pip, 2)
    pip.watch(lambda: "bother" in pip.heard[-1])
    pip.leave("from_lair", "up")
    assert fight_the_duchess(pip) >= {1, 2, 3}
    pip.watch(lambda: pip.world.vars["won"])
    assert pip.room == "ending"

    pip.hold("again")
    pip.hold(ticks=40)
    assert (pip.room, pip.world.vars["hens"], pip.world.vars["won"]) == ("adventure", 0, 0)


@pytest.mark.parametrize("story, excuse", [({}, "Locked"), ({"has_key": True}, "very dark")])
def test_the_mill_needs_the_key_and_a_lantern(pip, story, excuse):
    pip.world.vars.update(story)
    pip.go("from_mill")
    pip.hold("up", ticks=40)
    assert excuse in pip.world.dialogue.text
    pip.read()
    pip.hold("up", ticks=40)
    assert (pip.room, pip.world.dialogue) == ("adventure", None)


def test_the_shop_sells_only_what_can_be_paid_for(pip):
    enter(pip, "shop", coins=34)
    buy(pip, "Boots")
    assert pip.world.vars["coins"] == 19
    pip.hold("talk")
    assert pip.world.dialogue.choices == ["Goodbye"]


def test_a_spendthrift_can_always_earn_the_lantern(pip):
    pip.leave("from_woods", "right")
    slimes = pip.world.count("slime")
    pip.go("slime")
    pip.go("coin")
    assert pip.world.vars["coins"] >= 1 and pip.world.count("slime") < slimes
    pip.leave("from_village", "left")
    pip.leave("from_woods", "right")
    assert pip.world.count("slime") == slimes


def test_fainting_loses_nothing_that_was_found(pip):
    enter(pip, "woods", at="from_village")
    pip.go("marge")
    pip.read()
    pip.world.vars["hearts"] = 0
    pip.watch(lambda: pip.world.vars["faints"] and "player" in pip.world)
    assert (pip.cell(), "marge" in pip.world) == (pip.cell("from_village"), False)
    assert (pip.world.vars["hearts"], pip.world.vars["hens"]) == (4, 1)


@pytest.mark.parametrize("room", PUZZLES)
def test_however_the_crates_are_jammed_the_puzzle_can_be_begun_again_and_solved(pip, room):
    enter(pip, room)
    start, plates, layouts = pip.cells("crate"), pip.cells("plate"), pip.layouts()
    unsolved = [state for state in layouts if state[1] not in (start, plates)]

    def press_r():
        pip.hold("reset")
        pip.hold(ticks=30)

    for number, state in enumerate(Random(1).sample(unsolved, 6)):
        pip.push(layouts[state])
        assert pip.cells("crate") == state[1]
        (press_r, pip.quit_and_continue)[number % 2]()
        assert (pip.cells("crate"), pip.cell(), pip.world.vars["pressed"]) == (start, pip.cell("entrance"), 0)
    pip.solve()


@pytest.mark.parametrize("room", PUZZLES)
def test_a_solved_puzzle_never_bars_the_way_again(pip, room):
    enter(pip, room)
    pip.solve()
    pip.hold("reset")
    pip.hold(ticks=30)
    pip.quit_and_continue()
    pip.leave("from_below", "up")
    pip.watch(lambda: pip.world.age > 90)
    pip.leave("entrance", "down")
    assert (pip.room, pip.world.count("crate"), pip.world.count("gate")) == (room, 0, 0)
    pip.leave("entrance", "down")


def test_no_crate_can_be_pushed_into_the_doorway(pip):
    enter(pip, "cellar")
    above = (pip.cell()[0], pip.cell()[1] - 1)
    pip.push(next(pushes for (here, crates), pushes in pip.layouts().items() if above in crates and here[1] < above[1]))
    pip.hold("down", ticks=60)
    assert above in pip.cells("crate")


def test_the_duchess_can_be_beaten_with_only_the_lantern(pip):
    enter(pip, "lair", has_lantern=True, glow=76)
    assert fight_the_duchess(pip) == {1, 2, 3}
    assert pip.room == "ending"


def test_pip_may_back_out_of_the_lair(pip):
    enter(pip, "lair")
    pip.watch(lambda: pip.room == "cave")
    assert pip.cell() == pip.cell("from_lair")
