import pytest
import yaml

from tumble import Gravity, Hitbox, Shape, Solid


@pytest.mark.parametrize(
    ("cls", "old", "new"),
    [
        (Solid, "one_way", "true"),
        (Gravity, "{speed: 60}", "900"),
        (Gravity, "{speed: 60}", "0"),
        (Hitbox, "{radius: 3}", "[10, 10]"),
        (Hitbox, "[10, 10]", "{radius: 3}"),
        (Hitbox, "{radius: 3}", "{slope: up}"),
        (Hitbox, "{size: [4, 4], slope: up}", "{radius: 3}"),
        (Hitbox, '{radius: "{r}"}', "[10, 10]"),
        (Shape, "{radius: 3}", "{size: [10, 10]}"),
        (Shape, "{size: [10, 10]}", "{radius: 3}"),
    ],
)
def test_an_override_displaces_the_fields_that_would_defeat_it(load, cls, old, new):
    key = cls.__name__.lower()
    world = load(f"""
        vars: {{r: 3}}
        prefabs: {{it: {{{key}: {old}}}}}
        entities: [{{name: plain, {key}: {new}}}, {{name: used, use: it, {key}: {new}}}, {{name: changed, use: it}}]
        rules: [{{when: start, do: {{change: {{changed: {{{key}: {new}}}}}}}}}]
    """)
    spawned = world.spawn("it", **{key: yaml.safe_load(new)})
    world.vars["r"] = 4
    assert world["used"][cls] == world["changed"][cls] == spawned[cls] == world["plain"][cls]


def test_a_legend_entry_can_be_an_entity(load):
    world = load("""
        prefabs: {hero: {hitbox: [4, 4]}}
        map: {tile: 8, legend: {"@": {use: hero, name: player}, o: {tag: coin, hitbox: [2, 2]}}, rows: ".@oo"}
        rules: [{when: {touch: [player, coin]}, do: {destroy: coin}}]
    """)
    assert tuple(world["player"].position) == (8, 0) and world.tagged("hero") == [world["player"]]
    assert [coin.position.x for coin in world.tagged("coin")] == [16, 24]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [("{name: a}", "only one entity can be named 'a'"), ("{gravty: 1}", "'gravity'"), ("{use: b}", "unknown prefab")],
)
def test_an_entity_in_a_legend_is_checked(faults, entry, expected):
    (found,) = faults(f"map: {{legend: {{x: {entry}}}, rows: xx}}")
    assert expected in found
