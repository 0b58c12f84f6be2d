"""Rules that watch vars and counts, and health that lives in a var."""

from itertools import pairwise
from random import Random

import pytest

from tumble import Health, World, system

WATCHED = """
vars: {lives: 1, over: 0, cleared: 0}
prefabs: {bug: {hitbox: [4, 4]}, egg: {hitbox: [4, 4]}}
entities: [{name: hero, hitbox: [4, 4]}, %s]
rules:
  - {when: {var: {lives: 0}}, do: {add: {over: 1}}}
  - {when: {none: bug}, do: {add: {cleared: 1}}}
  - %s
"""
IDLE = "{when: {press: x}, do: shake}"


def test_a_value_passed_between_two_touches_fires_once(play):
    world = play(WATCHED % ("{use: bug}, {use: bug}", "{when: {touch: [hero, bug]}, do: {add: {lives: -1}}}"))
    world.step(3)
    assert world.vars == {"lives": -1, "over": 1, "cleared": 0}


def test_what_systems_pass_through_fires_once(play):
    def swat(world):
        if world.tick == 0:
            world.vars["lives"] -= 1
            world.vars["lives"] -= 1
            world.destroy("bug")

    world = play(WATCHED % ("{use: bug}", IDLE))
    world.add_system(swat)
    world.add_system(lambda world: world.spawn("bug"))
    world.step(3)
    assert world.vars == {"lives": -1, "over": 1, "cleared": 1}


@pytest.mark.parametrize(
    ("rule", "cleared"),
    [
        ("{when: {touch: [hero, egg]}, do: {spawn: {use: bug, position: [50, 0]}}}", 1),
        ("{when: {destroyed: bug}, do: {spawn: {use: bug, position: [50, 0]}}}", 0),
        ("{when: {touch: [hero, bug]}, do: [{add: {lives: -1}}, {add: {lives: 1}}]}", 1),
    ],
)
def test_none_counts_between_events_but_one_rule_is_one_change(play, rule, cleared):
    world = play(WATCHED % ("{use: bug}, {use: egg}", rule + "\n  - {when: {touch: [hero, bug]}, do: {destroy: bug}}"))
    world.step(3)
    assert world.vars == {"lives": 1, "over": 0, "cleared": cleared}


def test_above_keeps_a_best_score_and_below_is_strict(play):
    world = play("""
        vars: {score: 2, best: 2, low: 0}
        rules:
          - {when: {var: {score: {above: "{best}"}}}, do: {set: {best: "{score}"}}}
          - {when: {var: {score: {below: 2}}}, do: {add: {low: 1}}}
    """)
    for score in (3, 4, 2, 1):
        assert world.vars["low"] == 0
        world.vars["score"] = score
        world.step()
    assert world.vars == {"score": 1, "best": 4, "low": 1}


@pytest.mark.parametrize(("points", "start"), [("", 5), (", points: 3", 3)])
def test_health_and_its_var_are_one_value(play, points, start):
    world = play(f"vars: {{hp: 5}}\nentities: [{{name: hero, health: {{var: hp{points}}}}}]")
    snapshot, hero = world.snapshot(), world["hero"]
    world.hurt(hero)
    world.restore(snapshot)
    assert hero[Health].points == world.vars["hp"] == start
    hero[Health].points = 9
    assert world.vars["hp"] == 9
    world.vars["hp"] = 7
    world.change(hero, health={"invulnerable": 1})
    assert hero[Health].points == 7 and hero.alive
    world.vars["hp"] = 0
    assert not hero.alive


def test_health_made_in_python_goes_on_from_its_var(world):
    world.vars["hp"] = 8
    assert (world.spawn(Health(var="hp"))[Health].points, world.spawn(Health())[Health].points) == (8, 3)


def test_a_start_system_runs_once_for_each_start(play):
    world, starts = play("vars: {n: 0}"), []
    world.add_system(system(after="start")(lambda world: starts.append(world.tick)))
    world.step(2), world.restart(), world.step(2)
    assert starts == [0, 2]


def test_var_rules_fire_exactly_when_their_conditions_become_true():
    conditions = [
        *(({"a": n}, lambda a, b, n=n: a == n) for n in range(5)),
        *(({"a": {"above": n}}, lambda a, b, n=n: a > n) for n in range(5)),
        *(({"a": {"at_least": n, "below": n + 1.5}}, lambda a, b, n=n: n <= a < n + 1.5) for n in range(5)),
        ({"a": {"at_most": "{b}"}}, lambda a, b: a <= b),
        ({"a": {"above": 1}, "b": 2}, lambda a, b: a > 1 and b == 2),
    ]
    rules = [{"when": {"var": when}, "do": {"add": {f"fired{n}": 1}}} for n, (when, _) in enumerate(conditions)]
    names = [f"fired{n}" for n in range(len(rules))]
    world, draw = World(vars=dict.fromkeys(["a", "b", *names], 0), rules=rules), Random(1)
    values = [(0, 0)]

    def write(world):
        for _ in range(draw.randrange(4)):
            world.vars[draw.choice("aab")] = draw.choice([-1, 0, 1, 1.5, 2, 2.0, 3, 4, 9, True])
            values.append((world.vars["a"], world.vars["b"]))

    world.add_system(write)
    world.step(100)
    earlier, seen = world.snapshot(), len(values)
    world.step(50)
    world.restore(earlier)
    del values[seen:]
    world.step(100)
    rises = [sum(holds(*new) and not holds(*old) for old, new in pairwise(values)) for _, holds in conditions]
    assert [world.vars[name] for name in names] == rises and all(rises)
