import pytest

from tumble import LevelError, Shape, Text

LAVA = """
size: [4000, 200]
vars: {in: 0, out: 0, each: 0}
prefabs:
  lava: {hitbox: [16, 16]}
  rock: {hitbox: [16, 16], solid: true}
map:
  tile: 16
  legend: {L: lava, R: rock}
  rows: |
    ...LLLLLLLLLL
%s
entities:
  - {name: it, hitbox: [10, 10], velocity: [120, 0]}
rules:
  - {when: {touch: [it, lava], as_one: true}, do: {add: {in: 1}}}
  - {when: {untouch: [it, lava], as_one: true}, do: {add: {out: 1}}}
  - {when: {touch: [it, lava]}, do: {add: {each: 1}}}
"""


@pytest.mark.parametrize("more_rows", [0, 30], ids=["entities", "tile layer"])
def test_a_lake_of_tiles_can_be_entered_and_left_once(play, more_rows):
    world = play(LAVA % (f"    {'L' * 200}\n" * more_rows))
    world.step(200)
    assert world.vars == {"in": 1, "out": 1, "each": 10}


def test_two_bullets_and_a_timer_kill_an_enemy_once(play):
    world = play("""
        vars: {score: 0, deaths: 0}
        prefabs:
          bullet: {hitbox: [2, 2], velocity: [6000, 0]}
        entities:
          - {name: enemy, position: [50, 0], hitbox: [9, 9], lifetime: 2 ticks}
          - {use: bullet, name: late}
          - {use: bullet, name: early, position: [5, 0]}
        rules:
          - {when: {touch: [bullet, enemy]}, do: [destroy: enemy, destroy: bullet, add: {score: 1}]}
          - {when: {touch: [enemy, bullet]}, do: {add: {score: 100}}}
          - {when: {destroyed: enemy}, do: {add: {deaths: 1}}}
    """)
    world.step(3)
    assert world.vars == {"score": 1, "deaths": 1}
    assert [entity.name for entity in world.entities()] == ["late"]


def test_asking_about_touches_changes_nothing_and_is_right_the_first_time(play):
    level = "entities: [{name: a, hitbox: [9, 9], velocity: [60, 0]}, {name: b, hitbox: [9, 9], position: [12, 0]}]"
    asked, unasked, began = play(level), play(level), []
    for _ in range(5):
        asked.step(), unasked.step()
        began.append(len(list(asked.touches("a", "b", began=True))))
    assert began == [0, 0, 0, 1, 0]
    assert [len(list(unasked.touches("a", "b", began=new))) for new in (True, False)] == [0, 1]
    assert asked.digest() == unasked.digest()


def test_a_teleport_touches_nothing_on_the_way(play):
    world = play("entities: [{name: a, hitbox: [9, 9]}, {name: b, hitbox: [9, 9], position: [50, 0]}]")
    world.step()
    world["a"].position.x = 100
    world.step()
    assert not list(world.touches("a", "b"))


def test_things_of_one_sort_touch_each_other_once_and_both_are_meant(play):
    world = play("""
        vars: {hits: 0}
        prefabs: {rock: {hitbox: [9, 9]}}
        entities: [{use: rock}, {use: rock}, {use: rock, position: [50, 0]}]
        rules: [{when: {touch: [rock, rock]}, do: [destroy: rock, add: {hits: 1}]}]
    """)
    world.step()
    assert (world.vars["hits"], world.count("rock")) == (1, 1)


def test_a_side_picks_between_rules(play):
    world = play("""
        vars: {from: ""}
        entities:
          - {name: hero, hitbox: [9, 9], velocity: [0, 600]}
          - {name: slime, hitbox: [9, 9], position: [0, 30]}
        rules:
          - {when: {touch: [hero, slime], side: top}, do: {set: {from: above}}}
          - {when: {touch: [hero, slime], side: left}, do: {set: {from: beside}}}
    """)
    world.step(9)
    assert world.vars["from"] == "above"


def test_conditions_are_judged_as_the_event_began(play):
    world = play("""
        vars: {lit: 0}
        entities: [{name: lamp, shape: {size: [10, 10]}, velocity: [6000, 0]}]
        rules:
          - {when: {click: lamp}, if: {lit: 0}, do: {set: {lit: 1}}}
          - {when: {click: lamp}, if: {lit: 1}, do: {set: {lit: 0}}}
    """)
    seen = []
    for x in (10, 100, 0):
        world.click(x, 10)
        world.step()
        seen.append(world.vars["lit"])
    assert seen == [1, 0, 0]


def test_none_and_var_fire_as_they_become_true(play):
    world = play("""
        vars: {time: 0, goal: 3, alarms: 0, waves: 0}
        prefabs: {bug: {lifetime: 4 ticks}}
        rules:
          - {when: start, do: {spawn: bug}}
          - {when: {every: 2 ticks}, do: {add: {time: 1}}}
          - {when: {var: {time: {at_least: "{goal}"}}}, do: {add: {alarms: 1}}}
          - {when: {none: bug}, if: {waves: {at_most: 2}}, do: [spawn: bug, add: {waves: 1}]}
    """)
    world.step(40)
    assert world.vars == {"time": 20, "goal": 3, "alarms": 1, "waves": 3}


def test_exit_fires_once_with_its_side_and_before_a_wrap(play):
    world = play("""
        size: [100, 100]
        vars: {left: 0, right: 0}
        prefabs: {car: {hitbox: [10, 10]}}
        entities:
          - {use: car, velocity: [600, 0], edges: wrap}
          - {use: car, velocity: [-600, 0]}
        rules:
          - {when: {exit: car, side: left}, do: {add: {left: 1}}}
          - {when: {exit: car, side: right}, do: {add: {right: 1}}}
    """)
    world.step(40)
    assert world.vars == {"left": 1, "right": 3}


def test_freeze_stops_play_but_not_presses_and_restart_keeps_settings(play):
    world = play("""
        vars: {score: 0, best: 0}
        save: best
        settings: {size: {default: 5, min: 1, max: 9}}
        entities: [{name: it, velocity: [60, 0], position: [{between: [0.0, 9.0]}, 0], shape: {radius: "{size}"}}]
        rules:
          - {when: {every: 3 ticks}, do: [add: {score: 1, best: 1}, freeze]}
          - {when: {press: enter}, do: restart}
    """)
    first, start = world["it"], world["it"].position.x
    world.settings["size"] = 7
    world.step(10)
    assert first.position.x == pytest.approx(start + 3)
    world.tap("enter")
    world.step()
    assert (first.alive, dict(world.vars), world["it"][Shape].radius) == (False, {"score": 0, "best": 1}, 7)
    assert world["it"].position.x != start


@pytest.mark.parametrize("keep", ["score", ["score"], {"score": 0}.keys(), iter(["score"])])
def test_restart_keeps_one_var_or_any_iterable_of_them(play, keep):
    world = play("vars: {score: 0, keys: 0}")
    world.vars.update(score=4, keys=2)
    world.restart(keep=keep)
    assert world.vars == {"score": 4, "keys": 0}


def test_goto_fades_into_another_level_and_keeps_the_vars_it_names(play, tmp_path):
    (tmp_path / "two.yaml").write_text("title: Two\ntick_rate: 30\nvars: {score: 0, keys: 0}")
    world = play("""
        vars: {score: 4, keys: 2}
        rules: [{when: {press: space}, do: {goto: {level: two.yaml, keep: score, fade: 10 ticks}}}]
    """)
    world.tap("space")
    world.step(6)
    assert world.fade_at(world.tick) == 0.5
    world.step(5)
    assert (world.level.title, world.dt, dict(world.vars)) == ("Two", 1 / 30, {"score": 4, "keys": 0})


def test_text_stays_bound_and_is_never_code(play):
    world = play("""
        vars: {who: Ann}
        entities: [{name: label, text: "Hi {who} {{who}} {who.__class__}"}]
    """)
    world.vars["who"] = "{who}"
    assert world["label"][Text].text == "Hi {who} {who} {who.__class__}"


def test_changing_a_field_ends_its_binding_and_leaves_the_others(play):
    world = play("""
        vars: {color: red, size: 4}
        entities: [{name: it, shape: {fill: "{color}", radius: "{size}"}}]
        rules: [{when: start, do: {change: {it: {shape: {fill: blue}}}}}]
    """)
    world.vars.update(color="lime", size=6)
    assert (world["it"][Shape].fill, world["it"][Shape].radius) == ((0, 0, 255, 255), 6)


def test_a_rule_that_fails_in_play_gives_its_line(play):
    world = play("vars: {n: 1}\nrules:\n  - {when: {every: 1 tick}, do: {add: {n: 1}}}")
    world.vars["n"] = "one"
    with pytest.raises(LevelError, match=r"level.yaml:3:\d+: this rule failed on tick 1"):
        world.step()


def test_rules_that_set_each_other_off_for_ever_are_stopped(play):
    world = play("""
        prefabs: {bug: {lifetime: 1 tick, tag: pest}}
        entities: [{use: bug}]
        rules: [{when: {destroyed: bug}, do: [spawn: bug, destroy: pest]}]
    """)
    with pytest.raises(ValueError, match="keep setting each other off"):
        world.step()


def test_a_rule_that_another_sets_off_runs_in_the_same_tick(play):
    world = play("""
        vars: {stage: 0}
        rules:
          - {when: {var: {stage: 3}}, do: {set: {stage: 4}}}
          - {when: {var: {stage: 2}}, do: {set: {stage: 3}}}
          - {when: {var: {stage: 1}}, do: {set: {stage: 2}}}
    """)
    world.vars["stage"] = 1
    world.step()
    assert world.vars["stage"] == 4


def test_what_starts_outside_has_left_only_if_it_is_going_away(play):
    world = play("""
        prefabs: {car: {position: [700, 0], hitbox: [9, 9]}}
        entities: [{use: car, velocity: [60, 0]}, {use: car, velocity: [-60, 0]}, {use: car}]
        rules: [{when: {exit: car}, do: {destroy: car}}]
    """)
    world.step(5)
    assert [car.velocity.x for car in world.tagged("car")] == [-60, 0]
