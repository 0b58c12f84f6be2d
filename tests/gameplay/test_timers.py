from itertools import pairwise

import pytest
from pytest import approx

from tumble import Look


def spawn_ticks(world, ticks):
    seen = []
    for _ in range(ticks):
        before = world.count("shot")
        world.step()
        seen += [world.tick] * (world.count("shot") - before)
    return seen


@pytest.fixture
def armed(play):
    return play("prefabs: {shot: {position: [1, 1]}}")


def test_a_spawner_fires_on_its_period_up_to_its_limit(armed):
    armed.spawn(position=(10, 10), spawner={"prefab": "shot", "every": "4 ticks", "limit": 3, "offset": (5, 0)})
    assert spawn_ticks(armed, 30) == [4, 8, 12]
    assert armed.tagged("shot")[0].position == (16, 11)


def test_a_gun_fires_at_once_and_then_has_to_reload(armed):
    armed.spawn(spawner={"prefab": "shot", "every": "8 ticks", "while_held": "space"})
    armed.step(2)
    armed.tap("space")
    assert spawn_ticks(armed, 2) == [3]
    armed.press("space")
    assert spawn_ticks(armed, 16) == [11, 19]


def test_a_random_period_takes_every_value_in_its_range(armed):
    armed.spawn(spawner={"prefab": "shot", "every": "2 ticks", "up_to": "4 ticks"})
    ticks = spawn_ticks(armed, 200)
    assert {later - earlier for earlier, later in pairwise(ticks)} == {2, 3, 4}


def test_a_fan_turns_with_its_spawner(armed):
    gun = {"prefab": "shot", "every": "1 tick", "count": 3, "spread": 90, "speed": 10, "offset": (5, 0)}
    armed.spawn(Look(angle=90), spawner=gun)
    armed.step()
    assert [shot.velocity.angle for shot in armed.tagged("shot")] == approx([45, 90, 135])
    assert armed.tagged("shot")[0].position == (1, 6)


def test_timers_start_on_the_tick_after_a_spawn(world):
    born = []
    world.add_system(lambda world: born or born.append(world.spawn(lifetime="3 ticks")))
    assert [(world.step(), born[0].alive)[1] for _ in range(5)] == [True, True, True, False, False]


def test_a_bound_position_stays_measured_from_where_it_was_spawned(play):
    world = play("""
        vars: {gap: 1}
        prefabs: {mark: {position: ["{gap}", 0]}}
        entities: [{name: post, position: [100, 0], spawner: {prefab: mark, every: 1 tick, limit: 1}}]
        rules: [{when: start, do: {spawn: {use: mark, at: post}}}]
    """)
    world.step()
    world.vars["gap"] = 5
    assert [mark.position.x for mark in world.tagged("mark")] == [105, 105]


@pytest.mark.parametrize("tick_rate", [50, 60])
@pytest.mark.parametrize(("every", "times"), [(0.025, 400), (0.01, 1000), (0.001, 10_000), (0.12, 83), (0.5, 20)])
def test_rules_and_spawners_repeat_as_often_as_they_are_told_to(play, every, times, tick_rate):
    world = play(f"""
        tick_rate: {tick_rate}
        vars: {{times: 0}}
        prefabs: {{shot: {{}}}}
        entities: [{{spawner: {{prefab: shot, every: {every}}}}}]
        rules: [{{when: {{every: {every}}}, do: {{add: {{times: 1}}}}}}]
    """)
    for _ in range(10 * tick_rate):
        world.step()
        assert world.count("shot") == world.vars["times"]
    assert world.vars["times"] == times


def test_a_fast_gun_keeps_its_rate_and_its_limit(play):
    world = play("""
        prefabs: {shot: {}}
        entities: [{spawner: {prefab: shot, every: 0.004, while_held: x, limit: 333}}]
    """)
    world.step(100)
    world.press("x")
    world.step(61)
    assert world.count("shot") == 251
    world.step(600)
    assert world.count("shot") == 333


def test_fractions_add_up_as_they_do_on_paper(play):
    world = play("""
        vars: {left: 1, over: false, shown: 0}
        entities: [{shape: red, look: {opacity: "{shown}"}}]
        rules:
          - {when: {every: 0.1}, do: {add: {left: -0.1}}}
          - {when: {var: {left: 0}}, do: {set: {over: true}}}
          - {when: {every: 1 ticks}, if: {shown: {below: 1}}, do: {add: {shown: 0.05}}}
    """)
    world.step(60)
    assert world.vars == {"left": 0, "over": True, "shown": 1}
