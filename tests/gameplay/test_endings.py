"""Health that runs out, and controls that are taken away."""

import pytest

from tumble import Health, Move, Path, Patrol

MOURNED = "vars: {deaths: 0, hp: 2}\nrules: [{when: {destroyed: hero}, do: {add: {deaths: 1}}}]\n"


@pytest.mark.parametrize("health", ["2", "{var: hp}"])
@pytest.mark.parametrize(("loss", "lives"), [(1.5, True), (2, False), (5, False)])
def test_taking_points_from_python_destroys_what_has_none_left(play, health, loss, lives):
    world = play(f"{MOURNED}entities: [{{name: hero, health: {health}}}]")
    hero = world["hero"]
    hero[Health].points -= loss
    assert hero.alive == lives
    world.step()
    assert world.vars["deaths"] == (not lives)


@pytest.mark.parametrize("start", [0, -1])
def test_what_starts_with_no_health_in_its_var_is_destroyed(play, start):
    world = play(f"{MOURNED.replace('hp: 2', f'hp: {start}')}entities: [{{name: hero, health: {{var: hp}}}}]")
    world.step()
    assert "hero" not in world and world.vars["deaths"] == 1


def test_a_start_rule_can_give_health_back_in_time(play):
    world = play("""
        vars: {hp: 0}
        entities: [{name: hero, health: {var: hp}}]
        rules: [{when: start, do: {set: {hp: 3}}}]
    """)
    world.step()
    assert world["hero"][Health].points == 3


@pytest.mark.parametrize(
    "finish",
    [
        lambda world: world.change("hero", health={"points": 0}),
        lambda world: world["hero"].add(Health(0)),
        lambda world: world.vars.update(hp=0),
        lambda world: world.tap("k"),
    ],
    ids=["change", "add", "binding", "rule"],
)
def test_health_that_is_set_to_nothing_destroys_by_the_end_of_the_tick(play, finish):
    world = play("""
        vars: {hp: 2}
        entities: [{name: hero, health: "{hp}"}]
        rules: [{when: {press: k}, do: {change: {hero: {health: 0}}}}]
    """)
    finish(world)
    world.step()
    assert "hero" not in world


def test_ten_hurts_of_a_tenth_take_a_whole_point(world):
    hero = world.spawn(Health(1))
    assert [world.hurt(hero, by=0.1) and hero.alive for _ in range(10)] == [True] * 9 + [False]


def test_a_crowd_s_health_can_be_taken_as_an_array(world):
    weak, strong = world.spawn(Health(1)), world.spawn(Health(3))
    with world.columns(Health) as crowd:
        crowd.field(Health, "points")[:] -= 2
    assert not weak.alive and strong[Health].points == 1


def test_health_still_runs_out_after_a_restore(world):
    hero = world.spawn(Health(2))
    world.restore(world.snapshot())
    hero[Health].points = 0
    assert not hero.alive


DRIVES = {
    "move": (Move, "{speed: 60, left: left, right: right}"),
    "patrol": (Patrol, "{speed: 60}"),
    "path": (Path, "{points: [[500, 0]], speed: 60}"),
}


@pytest.mark.parametrize("how", ["rule", "python", "var"])
@pytest.mark.parametrize("key", DRIVES)
def test_an_entity_stops_when_what_drove_it_is_taken_away(play, key, how):
    cls, fields = DRIVES[key]
    world = play(f"""
        vars: {{drive: {fields}}}
        entities: [{{name: p, position: [100, 0], hitbox: [8, 8], {key}: {'"{drive}"' if how == "var" else fields}}}]
        rules: [{{when: {{press: k}}, do: {{change: {{p: {{{key}: false}}}}}}}}]
    """)
    world.press("right")
    world.step(10)
    assert abs(world["p"].velocity.x) == pytest.approx(60)
    if how == "rule":
        world.tap("k")
    elif how == "var":
        world.vars["drive"] = False
    else:
        world["p"].remove(cls)
    world.step()
    stopped = world["p"].position.copy()
    world.step(30)
    assert world["p"].position == stopped


def test_taking_move_away_leaves_a_fall_and_a_knock_alone(play):
    world = play("entities: [{name: p, gravity: 600, move: {speed: 60, left: left, right: right}}]")
    world.press("right")
    world.step(10)
    world["p"].velocity.x = -200
    world.change("p", move=False)
    assert world["p"].velocity == (-200, pytest.approx(100))


def test_a_walker_on_a_slope_stops_when_move_is_taken_away(play):
    world = play("""
        entities:
          - {position: [0, 0], hitbox: {size: [400, 200], slope: up}, solid: true}
          - {name: p, position: [40, 150], hitbox: [8, 8], gravity: 900, body: slide, move: {speed: 90, right: right}}
    """)
    world.press("right")
    world.step(60)
    assert world["p"].position.y < 150
    world.change("p", move=False)
    world.step(2)
    stopped = world["p"].position.copy()
    world.step(30)
    assert world["p"].position == stopped
