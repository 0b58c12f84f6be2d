import pytest

import tumble
from tumble import Gravity, Hitbox, Layer, Solid, Text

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
        ("{between: [[0, 0], 9]}", "between takes two"),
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


def test_one_of_draws_any_form_of_a_component(load):
    world = load("""
        prefabs:
          base: {hitbox: {radius: 9, offset: [1, 1]}, gravity: {max_speed: 50}}
          it:
            use: base
            solid: {one_of: [true, one_way, false]}
            hitbox: {one_of: [[2, 2], {radius: 3}]}
            gravity: {one_of: [{speed: 3}, 4]}
    """)
    made = [world.spawn("it") for _ in range(40)]
    assert {e[Solid].kind if Solid in e else None for e in made} == {"full", "one_way", None}
    assert {(e[Hitbox].size, e[Hitbox].radius, e[Hitbox].offset) for e in made} == {
        ((2, 2), None, (1, 1)),
        ((6, 6), 3, (1, 1)),
    }
    assert {(e[Gravity].pull, e[Gravity].speed, e[Gravity].max_speed) for e in made} == {(900, 3, 50), (4, None, 50)}
    assert {world.spawn("it", gravity={"speed": 7})[Gravity].speed for _ in range(20)} == {7}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("hitbox: {one_of: [[2, 2], {radus: 3}]}", "Did you mean 'radius'"),
        ("hitbox: {one_of: [[2, 2], {radius: -3}]}", "too small"),
        ("solid: {one_of: [true, oneway]}", "Did you mean 'one_way'"),
        ('lifetime: {between: [1, "{nope}"]}', "unknown var 'nope'"),
    ],
)
def test_each_form_that_can_be_drawn_is_checked(faults, keys, expected):
    (found,) = faults(f"entities: [{{{keys}}}]")
    assert expected in found


def test_a_var_switches_a_component_until_that_is_set(load):
    world = load("""
        vars: {shut: false}
        prefabs: {gate: {solid: {aim: 5}, hitbox: [2, 2]}}
        entities: [{name: door, use: gate, solid: "{shut}"}]
    """)
    door = world["door"]
    for shut in (False, True, False, True):
        world.vars["shut"] = shut
        assert (Solid in door and door[Solid].aim) == (5 if shut else False)
    world.change(door, solid=True)
    world.vars["shut"] = False
    assert Solid in door


def test_between_is_whole_only_where_the_field_is(load):
    world = load("""
        vars: {most: 1, n: 0}
        prefabs:
          a: {position: [{between: [0, 1]}, 0], velocity: {between: [[0, 5], ["{most}", 6]]}, layer: {between: [0, 1]}}
          b: {lifetime: {between: [0, 1]}}
        rules: [{when: start, do: {add: {n: {between: [5, 9]}}}}]
    """)
    made = [world.spawn("a") for _ in range(20)]
    assert len({e.position.x for e in made}) == len({e.velocity.y for e in made}) == 20
    assert all(0 < e.velocity.x < 1 and 5 < e.velocity.y < 6 for e in made)
    assert {e[Layer].order for e in made} == {0, 1}
    assert type(world.vars["n"]) is int and 5 <= world.vars["n"] <= 9
    world.spawn_many("b", [(0, 0)] * 40)
    left = {world.step(10) or world.count("b") for _ in range(6)}
    assert len(left) > 4


def test_a_cell_keeps_its_place_as_its_prefabs_position_follows_a_var(load):
    world = load("""
        vars: {x: 1}
        prefabs: {k: {position: ["{x}", 0]}}
        map: {tile: 8, legend: {k: k}, rows: "..k"}
    """)
    world.vars["x"] = 2
    assert tuple(world.tagged("k")[0].position) == (18, 0)


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("{n:03d}", 7, "007"),
        ("{n:03d}", -7.9, "-07"),
        ("{n:.1f} s", 2.54, "2.5 s"),
        ("{n:6.2f}", 2, "  2.00"),
        ("{n:03d}", "hi", " hi"),
        ("{n:} {n.real} {n:999d}", 1, "{n:} {n.real} {n:999d}"),
    ],
)
def test_a_number_in_text_takes_a_width_and_decimals(load, text, value, shown):
    world = load(f'vars: {{n: 0}}\nentities: [{{name: a, text: "{text}"}}]')
    world.vars["n"] = value
    assert world["a"][Text].text == shown
