import pytest

import tumble

SPOTS = {(1, 2), (3, 4)}


def test_one_of_draws_a_whole_position_or_velocity(load):
    world = load("""
        prefabs:
          base: {position: [9, 9]}
          dot: {use: base, position: {one_of: [[1, 2], {x: 3, y: 4}]}, velocity: {one_of: [[1, 2], [3, 4]]}}
    """)
    dots = [world.spawn("dot") for _ in range(30)]
    assert {tuple(dot.position) for dot in dots} == {tuple(dot.velocity) for dot in dots} == SPOTS
    assert tuple(world.spawn("dot", position=(7, 8)).position) == (7, 8)
    assert {tuple(world.spawn("dot", position={"y": 0}).position) for _ in range(30)} == {(1, 0), (3, 0)}


def test_spawn_draws_a_whole_position(world):
    assert {tuple(world.spawn(position={"one_of": [*SPOTS]}).position) for _ in range(30)} == SPOTS
    with pytest.raises(tumble.GameError, match="5 is not a pair"):
        world.spawn(position={"one_of": [5]})
    assert len(world.entities()) == 30


def test_a_position_follows_a_var_until_it_is_set(load):
    world = load('vars: {home: [1, 2]}\nentities: [{name: a, position: "{home}"}]')
    assert tuple(world["a"].position) == (1, 2)
    world.vars["home"] = [3, 4]
    assert tuple(world["a"].position) == (3, 4)
    world.change(world["a"], position={"x": 0})
    world.vars["home"] = [5, 6]
    assert tuple(world["a"].position) == (0, 6)
    world.change(world["a"], position={"one_of": [[7, 8]]})
    world.vars["home"] = [9, 9]
    assert tuple(world["a"].position) == (7, 8)


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("{one_of: [[1, 2], 3]}", "3 is not a pair"),
        ("{one_of: [[1, 2], true]}", "is not a"),
        ("{one_of: [[1, 2], [3, far]]}", "'far' is not a number"),
        ("{one_of: []}", "one_of takes a list"),
        ("{one_of: 3}", "a draw takes a list"),
        ("{between: [[0, 0], [9, 9]]}", "draws x and y one by one"),
        ('"{score}"', "0 is not a pair"),
        ('"{hmoe}"', "unknown var 'hmoe'"),
    ],
)
def test_a_whole_position_is_checked_at_load(faults, position, expected):
    start = "vars: {score: 0}\nprefabs: {a: {position: [0, 0]}}\nentities:\n"
    (found,) = faults(f"{start}- {{use: a, position: {position}}}")
    assert found.startswith("4:")
    assert expected in found


SLIDER = "settings: {{n: {{default: 3, min: {}, max: {}}}}}\nprefabs: {{a: {{}}}}\nentities:\n- spawner: {}"
SPAWNER = '{prefab: a, count: "{n}"}'


@pytest.mark.parametrize(("low", "high", "expected"), [(0, 9, "`n` is 0"), (1, 600_000, "`n` is 600000")])
def test_a_bound_field_must_suit_both_ends_of_its_slider(faults, low, high, expected):
    (found,) = faults(SLIDER.format(low, high, SPAWNER))
    assert found.startswith("4:31: count:")
    assert expected in found


def test_a_slider_whose_ends_suit_its_field_loads(load):
    assert load(SLIDER.format(1, 9, SPAWNER)).settings["n"] == 3
