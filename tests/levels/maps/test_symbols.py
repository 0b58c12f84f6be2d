import pytest

from tumble.levels.maps import symbols

LEVEL = """
prefabs:
  wall: {hitbox: [16, 16], solid: true, shape: {fill: gray}}
  coin: {hitbox: {radius: 4}, position: [4, 4]}
  bat: {position: {x: {between: [1, 3]}, y: 0}, velocity: [0, 0]}
entities:
  - {name: ball, position: [18, -20], hitbox: [8, 8], gravity: 900, body: slide}
map:
  tile: %s
  legend: {"=": wall, o: coin, é: bat}
  rows: |
%s
"""


def level(*rows, tile=16):
    return LEVEL % (tile, "\n".join(f"    {row}" for row in rows))


def positions(world, tag):
    return [tuple(entity.position) for entity in world.tagged(tag)]


def test_a_cell_is_an_entity_at_its_top_left_plus_its_prefabs_position(studio):
    world = studio.load(level(". o", "=", "==.é", tile=[16, 10]))
    assert positions(world, "wall") == [(0, 10), (0, 20), (16, 20)]
    assert positions(world, "coin") == [(36, 4)]
    assert 49 <= world.tagged("bat")[0].position.x <= 51
    assert world.level.size == (64, 30)


def test_each_unknown_symbol_is_pointed_at_once(studio):
    found = studio.faults(level("..x.x", "=?x"))
    assert [fault.split(". ")[0] for fault in found] == [
        "level.yaml:12:7: unknown map symbol 'x'",
        "level.yaml:13:6: unknown map symbol '?'",
    ]


@pytest.mark.parametrize(
    ("legend", "message"),
    [("{ab: wall}", "one character"), ("{.: wall}", "empty cell"), ("{a: wal}", "Did you mean 'wall'")],
)
def test_a_bad_legend_is_a_fault(studio, legend, message):
    (fault,) = studio.faults(f"prefabs: {{wall: {{solid: true}}}}\nmap: {{legend: {legend}, rows: ...}}")
    assert fault.startswith("level.yaml:2:") and message in fault


@pytest.mark.parametrize("width", [4, 5000])
def test_bodies_and_rules_cannot_tell_tiles_from_entities(studio, width):
    rules = "vars: {got: 0}\nrules: [{when: {touch: [ball, coin]}, do: [{destroy: coin}, {add: {got: 1}}]}]"
    world = studio.load(level(".o.o", "....", "=" * width) + rules)
    assert bool(world.store.tile_layers) == (width > symbols.MANY)
    world.step(60)
    assert (world["ball"].position.y, world.vars["got"]) == (24, 1)
    assert positions(world, "coin") == [(52, 4)]
    assert positions(world, "wall") == [(16 * n, 32) for n in range(width)]


def test_scenery_that_a_rule_changes_stays_entities(studio):
    rules = "rules: [{when: start, do: {change: {coin: {look: {tint: red}}}}}]"
    world = studio.load(level("oo", "=" * 5000) + rules)
    assert [layer.tags for layer in world.store.tile_layers.values()] == [("wall",)]


def test_a_million_cells_of_scenery_are_one_entity(studio):
    world = studio.load(level(*["=" * 1000] * 1000))
    assert (len(world.level.entities), world.count("wall")) == (2, 1_000_000)


def test_a_map_past_the_limits_is_refused(studio):
    assert "16,777,216 cells" in studio.faults(level("=" * 5000, *["="] * 5000))[0]
    assert "200,000 cells that are not scenery" in studio.faults(level(*["é" * 500] * 500))[0]
