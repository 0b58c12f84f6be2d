"""Deeds that take time."""

import itertools
import random

import pytest

import tumble
from tumble.testing import hold, step_until

STAGE = """
size: [2000, 400]
camera: {follow: player, size: [400, 400]}
vars: {n: 0}
prefabs:
  bomb: {shape: {size: [10, 10]}}
  smoke: {shape: {size: [10, 10]}}
entities:
  - {name: player, position: [100, 100], shape: {size: [20, 20]}, body: slide, move: {speed: 120, left: a, right: d}}
  - {name: well, position: [190, 170], shape: {size: [40, 40]}}
  - {name: cave, position: [1490, 100], shape: {size: [20, 20]}}
rules:
"""


@pytest.fixture
def stage(play):
    return lambda *rules: play(STAGE + "".join(f"  - {rule}\n" for rule in rules or ["{when: start, do: []}"]))


def test_the_rest_of_a_list_runs_after_a_wait(stage):
    world = stage("{when: start, do: [{add: {n: 1}}, {wait: 0.5}, {add: {n: 10}}, {wait: 2 ticks}, {add: {n: 100}}]}")
    assert world.vars["n"] == 1
    assert step_until(world, "n==11") == 30
    assert step_until(world, "n==111") == 2


def test_each_run_of_a_rule_has_its_own_entities(stage):
    world = stage("{when: {spawned: bomb}, do: [{wait: 10 ticks}, {destroy: bomb}]}")
    first = world.spawn("bomb")
    world.step(5)
    second = world.spawn("bomb")
    world.step(6)
    assert (first.alive, second.alive) == (False, True)
    world.step(5)
    assert not second.alive


def test_deeds_on_an_entity_that_died_meanwhile_do_nothing_and_spare_the_others(stage):
    deeds = "{flash: bomb}, {burst: {at: bomb}}, {spawn: {use: smoke, at: bomb}}, {destroy: bomb}, {add: {n: 1}}"
    world = stage(f"{{when: {{spawned: bomb}}, do: [{{wait: 10 ticks}}, {deeds}]}}")
    first = world.spawn("bomb")
    world.step(5)
    first.destroy()
    world.step()
    second = world.spawn("bomb")
    world.step(6)
    assert (world.vars["n"], world.count("smoke"), second.alive) == (1, 0, True)


def test_what_the_event_destroyed_is_still_a_place_after_a_wait(stage):
    world = stage("{when: {destroyed: well}, do: [{wait: 0.1}, {burst: {at: well}}, {spawn: {use: smoke, at: well}}]}")
    world.destroy("well")
    world.step(8)
    assert world["smoke"].position == (190, 170)


def test_a_freeze_holds_up_a_wait_unless_it_came_first(stage):
    world = stage(
        "{when: start, do: [{wait: 0.5}, {add: {n: 1}}]}",
        "{when: {press: x}, do: [freeze, {wait: 1}, {add: {n: 10}}]}",
    )
    world.tap("x")
    world.step(200)
    assert world.vars["n"] == 10


def test_a_restart_ends_what_was_under_way(stage):
    world = stage("{when: {press: x}, do: [cutscene, {camera: cave}, {wait: 1}, {add: {n: 1}}]}")
    world.tap("x")
    world.step(40)
    world.restart()
    hold(world, "d", ticks=30)
    world.step(100)
    assert (world.vars["n"], world["player"].position.x, world.view.corner[0]) == (0, 160, 0)


@pytest.mark.parametrize(("to", "end"), [("well", (200, 180)), ("[40, 20]", (40, 20))])
def test_a_walk_ends_exactly_there_whatever_keys_are_held(stage, to, end):
    world = stage(f"{{when: start, do: [{{walk: {{who: player, to: {to}}}}}, {{add: {{n: 1}}}}]}}")
    with hold(world, "d"):
        assert 50 <= step_until(world, "n==1") <= 67
    assert tuple(world["player"].position) == pytest.approx(end)
    assert world["player"].velocity == (0, 0)


def test_a_walk_that_is_blocked_gives_up_and_the_list_goes_on(stage):
    world = stage("{when: {press: x}, do: [{walk: {who: player, to: [400, 100]}}, {add: {n: 1}}]}")
    world.spawn(position=(200, -500), hitbox={"size": (20, 2000)}, solid=True)
    world.tap("x")
    step_until(world, "n==1", limit=120)
    assert world["player"].position.x <= 180


@pytest.mark.parametrize("to", [(300, 100), "post"])
def test_a_walk_goes_round_walls_and_stops_beside_a_solid_target(stage, to):
    world = stage()
    for x, y in ((150, 0), (230, 60)):
        world.spawn(position=(x, y), hitbox={"size": (20, 340)}, solid=True)
    world.spawn(name="post", position=(330, 100), hitbox={"size": (20, 20)}, solid=True)
    world.do([{"walk": {"who": "player", "to": to}}, {"add": {"n": 1}}])
    step_until(world, "n==1", limit=500)
    assert world["player"].position.x == pytest.approx(310 if to == "post" else 300)


def test_a_walk_ends_when_its_walker_dies(stage):
    world = stage("{when: start, do: [{walk: {who: well, to: cave}}, {add: {n: 1}}]}")
    world.step(5)
    world.destroy("well")
    assert step_until(world, "n==1") == 1


def test_what_falls_only_walks_sideways(stage):
    world = stage()
    world.spawn(position=(0, 300), hitbox={"size": (900, 20)}, solid=True)
    world.change("player", gravity=900)
    world.do([{"walk": {"who": "player", "to": "well"}}, {"add": {"n": 1}}])
    world.step(90)
    assert (tuple(world["player"].position), world.vars["n"]) == (pytest.approx((200, 280)), 1)


def test_the_camera_comes_back_after_a_look_and_stays_after_a_move(stage):
    world = stage(
        "{when: {press: x}, do: [{camera: {to: cave, over: 1}}, {add: {n: 1}}, {wait: 0.5}]}",
        "{when: {press: y}, do: {camera: cave}}",
        "{when: {press: z}, do: camera}",
    )
    world.tap("x")
    world.step(30)
    assert world.view.corner[0] == pytest.approx(650)
    step_until(world, "n==1")
    assert world.view.corner[0] == 1300
    for key, corner in (("q", 0), ("y", 1300), ("z", 0)):
        world.tap(key)
        world.step(200)
        assert world.view.corner[0] == corner


def test_a_cutscene_takes_the_controls_and_gives_back_keys_that_are_still_held(stage):
    world = stage("{when: start, do: [cutscene, {wait: 1}]}", "{when: {press: x}, do: {add: {n: 1}}}")
    world.press("d")
    world.tap("x")
    world.step(60)
    assert (world["player"].position.x, world.vars["n"]) == (100, 0)
    world.step(10)
    assert world["player"].position.x == 120


def test_near_picks_the_closest_within_reach(stage):
    world = stage("{when: {press: x, near: [player, bomb]}, do: {destroy: bomb}}")
    bombs = [world.spawn("bomb", position=(x, 100)) for x in (140, 85, 141)]
    for alive in ([True, False, True], [False, False, True], [False, False, True]):
        world.tap("x")
        world.step()
        assert [bomb.alive for bomb in bombs] == alive


def test_near_alone_happens_as_they_come_close(stage):
    world = stage("{when: {near: [player, well], within: 60}, do: {add: {n: 1}}}")
    world.step(5)
    assert world.vars["n"] == 0
    hold(world, "d", ticks=40)
    assert world.vars["n"] == 1


def test_python_does_deeds_with_entities_in_place_of_names(stage):
    world = stage()
    spared, bomb = world.spawn("bomb"), world.spawn("bomb", position=(5, 6))
    world.do([{"wait": "3 ticks"}, {"spawn": {"use": "smoke", "at": bomb}}, {"destroy": bomb}])
    world.step(3)
    assert (spared.alive, bomb.alive, world["smoke"].position) == (True, False, (5, 6))
    with pytest.raises(tumble.GameError, match="Did you mean 'wait'"):
        world.do({"wiat": 1})


def test_a_world_with_no_level_file_does_deeds():
    world = tumble.World()
    world.vars["n"] = 0
    world.do([{"say": "{n} so far"}, {"add": {"n": 1}}])
    assert world.dialogue.text == "0 so far"
    world.answer()
    assert step_until(world, "n==1") == 1


def test_a_snapshot_taken_at_any_moment_plays_on_alike_in_another_world(stage):
    deeds = "cutscene, {walk: {who: bomb, to: well, speed: 900}}, {camera: {to: bomb, over: 0.1}}, {wait: 0.1}"
    rule = f"{{when: {{spawned: bomb}}, do: [{deeds}, {{destroy: bomb}}]}}"
    world, other, snapshots, digests = stage(rule), stage(rule), [], set()
    world.spawn("bomb")
    for _ in range(45):
        world.step()
        snapshots.append(world.snapshot())
        digests.add(world.digest())
    assert "bomb" not in world
    for snapshot in snapshots:
        other.restore(snapshot)
        other.step(45 - other.tick)
        assert (other.digest(), other.view.corner) == (world.digest(), world.view.corner)


def test_animate_plays_a_looping_clip_once_from_its_start(play, tmp_path):
    from PIL import Image

    Image.new("RGBA", (80, 10)).save(tmp_path / "slime.png")
    world = play("""
        entities:
          - name: slime
            sprite: {image: slime.png, frame_size: [10, 10]}
            animation:
              clips:
                idle: [0]
                left: [1]
                ouch: {frames: [2, 3], every: 2 ticks}
                ouch_left: {frames: [4, 5], every: 2 ticks}
        rules: [{when: {press: x}, do: {animate: {who: slime, clip: ouch}}}]
    """)

    def frames(ticks):
        world.tap("x")
        return list(dict.fromkeys(world.step() or world["slime"][tumble.Sprite].frame for _ in range(ticks)))

    assert frames(3) == [2, 3]
    assert frames(20) == [2, 3, 0]
    world["slime"].velocity = (-1, 0)
    world.step()
    assert frames(20) == [4, 5, 1]


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("{when: start, do: {walk: {who: player, to: wel}}}", "Did you mean 'well'"),
        ("{when: start, do: {camera: cav}}", "Did you mean 'cave'"),
        ("{when: start, do: wait}", "`wait` needs a value"),
        ("{when: {press: x, near: [player, wel]}, do: restart}", "Did you mean 'well'"),
        ("{when: {press: x, within: 3}, do: restart}", "`within` goes with `near`"),
        ("{when: {press: x}, do: [restart, {say: Hi}]}", "so `say` is lost"),
        ("{when: start, do: {say: '{nn} left'}}", "unknown var 'nn'"),
        ("{when: start, do: {ask: Well}}", "`ask` takes `text` and `choices`"),
        ("{when: start, do: {ask: {text: Well}}}", "`ask` takes `text` and `choices`"),
        ("{when: start, do: {ask: {text: Well, choice: {A: []}}}}", "Did you mean 'choices'"),
        ("{when: start, do: {ask: {text: Well, choices: [A, B]}}}", "gives each label its deeds"),
        ("{when: start, do: {ask: {text: Well, choices: {A: {sya: Hi}}}}}", "Did you mean 'say'"),
        ("{when: start, do: {ask: {text: Well, choices: {A: {if: {m: 1}}}}}}", "unknown var 'm'"),
        ("{when: start, do: {ask: {text: Well, choices: {A: {if: {n: 1}, say: Hi}}}}}", "deeds go under `do`"),
        ("{when: start, do: {ask: {text: Well, choices: {A: {hurt: well}}}}}", "nothing called 'well' has health"),
    ],
)
def test_a_mistake_is_a_fault_on_its_line(stage, rule, fault):
    with pytest.raises(tumble.LevelError) as caught:
        stage(rule)
    (found,) = caught.value.faults
    assert fault in found.message and found.place.line == 13


def test_tiles_of_a_large_map_can_be_neared_looked_at_walked_to_and_destroyed_later(play):
    rows = ["g" * 100] * 25 + ["g" * 50 + "ss" + "g" * 48] + ["g" * 100] * 25
    world = play(f"""
        camera: {{size: [200, 200]}}
        prefabs: {{grass: {{shape: {{fill: green}}}}, sign: {{shape: {{size: [10, 10]}}}}, smoke: {{shape: true}}}}
        map: {{tile: 10, legend: {{g: grass, s: sign}}, rows: {rows}}}
        entities: [{{name: player, position: [480, 250], shape: {{size: [10, 10]}}}}]
        rules:
          - when: {{press: x, near: [player, sign]}}
            do: [{{camera: sign}}, {{walk: {{who: player, to: sign}}}}, {{destroy: sign}}, {{wait: 1}},
                 {{spawn: {{use: smoke, at: sign}}}}]
    """)
    world.tap("x")
    world.step(90)
    assert (world.view.corner, world["player"].position, world.count("sign")) == ((405, 155), (500, 250), 1)
    world.step(30)
    assert world["smoke"].position == (500, 250)


def test_a_camera_move_in_a_start_rule_sets_out_from_the_player(play):
    world = play(STAGE.replace("[100, 100]", "[990, 100]") + "  - {when: start, do: {camera: cave}}")
    assert world.view.corner == (800, 0)


def test_python_may_name_an_entity_that_has_gone(stage):
    world = stage()
    bomb = world.spawn("bomb", position=(5, 6))
    bomb.destroy()
    world.step()
    world.do([{"flash": bomb}, {"wait": 0}, {"spawn": {"use": "smoke", "at": bomb}}])
    world.step()
    assert world["smoke"].position == (5, 6)


def test_a_wait_may_be_drawn_and_a_walk_may_follow_a_var(stage):
    walk = "{walk: {who: player, to: ['{n}', 100], speed: 6000}}"
    world = stage(f"{{when: {{press: x}}, do: [{{wait: {{between: [1, 2]}}}}, {walk}, {{add: {{n: 1}}}}]}}")
    took = set()
    for n in range(1, 6):
        world.tap("x")
        took.add(step_until(world, f"n=={n}"))
    assert len(took) > 2 and min(took) >= 60 and max(took) <= 125 and world["player"].position == (4, 100)


@pytest.mark.parametrize("seed", range(12))
def test_a_walk_gets_through_any_maze_that_has_a_way(seed):
    world, chance = tumble.World(), random.Random(seed)
    for x, y in itertools.product(range(16, 208, 16), repeat=2):
        if chance.random() < 0.2:
            world.spawn(position=(x, y), hitbox={"size": (16, 16)}, solid=True)
    walker = world.spawn(position=(112, 0), hitbox={"size": (chance.choice([10, 14, 16]),) * 2}, body="slide")
    world.do({"walk": {"who": walker, "to": (112, 220), "speed": 200}})
    world.step(240)
    assert walker.position == (112, 220)


def test_a_walker_that_is_knocked_back_goes_on_to_its_place(stage):
    knock = "{change: {player: {health: 3}}}, {hurt: {who: player, knock: 300, away_from: cave}}"
    walk = "{walk: {who: player, to: [300, 100]}}, {add: {n: 1}}"
    world = stage(f"{{when: {{press: x}}, do: [{knock}, {walk}]}}")
    world.tap("x")
    step_until(world, "n=1")
    assert world["player"].position == (300, 100)


def test_the_dialogue_box_keeps_clear_of_what_the_camera_went_to_rather_than_the_player(stage):
    world = stage()
    world["player"].position, world["well"].position = (100, 370), (100, 10)
    world.do([{"say": "Here I am."}, {"camera": {"to": "well", "over": 0.1}}, {"say": "There it is."}])
    assert world.dialogue.layout.at_top
    world.answer()
    world.step(20)
    assert (world.dialogue.text, world.dialogue.layout.at_top) == ("There it is.", False)


@pytest.mark.parametrize(("cats", "dogs", "within"), [(1, 40, None), (40, 3, 30), (25, 25, 4), (30, 30, None)])
def test_near_picks_the_closest_pair_and_of_equals_the_oldest(cats, dogs, within):
    when = {"press": "x", "near": ["cat", "dog"]} | ({"within": within} if within else {})
    pets = {"cat": {"hitbox": [4, 4]}, "dog": {"hitbox": [4, 4]}}
    world, draw = (
        tumble.World(prefabs=pets, rules=[{"when": when, "do": [{"destroy": "cat"}, {"destroy": "dog"}]}]),
        random.Random(cats),
    )
    for pet in draw.sample(["cat"] * cats + ["dog"] * dogs, cats + dogs):
        size = (draw.randrange(2, 40), draw.randrange(2, 20))
        world.spawn(pet, position=(draw.randrange(200), draw.randrange(200)), hitbox=size)

    def gap(a, b):
        (x, y, width, height), (left, top, wide, high) = a.box, b.box
        return max(0, x - left - wide, left - x - width) ** 2 + max(0, y - top - high, top - y - height) ** 2

    for _ in range(min(cats, dogs)):
        pairs = [(gap(a, b), a.id, b.id, a) for a in world.tagged("cat") for b in world.tagged("dog")]
        near = [pair[:3] for pair in pairs if pair[0] <= (within or max(16, *pair[3].box[2:])) ** 2]
        before = world.entities()
        world.tap("x")
        world.step()
        assert {each.id for each in before if not each.alive} == set(min(near)[1:] if near else ())
    assert world.count("cat") < cats
