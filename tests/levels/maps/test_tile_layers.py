"""A large map's scenery is stored as tile layers. Each test plays one map stored both ways, and must see the same."""

from pathlib import Path
from random import Random

import esper
import numpy as np
import pytest

import tumble
from tumble import GameError, Hitbox, Look, Position, Shape, Solid, Tag, Velocity, World, component
from tumble.physics.tiles import Tiles
from tumble.render.scene import Scene, projection_for

PREFABS = """
prefabs:
  wall: {solid: true, shape: {size: [16, 16], fill: gray}}
  up: {solid: true, hitbox: {size: [16, 16], slope: up}, tag: wall}
  coin: {position: [4, 4], hitbox: {radius: 4}, shape: gold}
  bush: {position: [-4, -8], shape: {size: [24, 24], fill: green}}
  lava: {position: [-6, 0], hitbox: [28, 16], shape: red}
  hero: {shape: {size: [10, 12], fill: blue}, gravity: 900, body: slide, velocity: [50, 0]}
"""
ROWS = """
    #..*.*..o.o....#
    #.@o*o~o~~.o./.#
    ################
"""


@component
class Mark:
    number: int = 0


@pytest.fixture
def same(play, monkeypatch):
    """Runs a function of the world on both, and returns the one result."""

    def compare(observe, more="", rows=ROWS):
        results = []
        for many in (10**9, 0):
            monkeypatch.setattr("tumble.levels.maps.symbols.MANY", many)
            legend = '{"#": wall, /: up, o: coin, "*": bush, "~": lava, "@": {use: hero, name: player}}'
            world = play(f"{PREFABS}{more}\nmap:\n  tile: 16\n  legend: {legend}\n  rows: |{rows}")
            assert bool(world.store.tile_layers) == (not many)
            results.append(observe(world))
        assert results[0] == results[1]
        return results[0]

    return compare


def describe(entity):
    parts = [repr(tuple(part) if isinstance(part, Position) else part) for part in entity.components()]
    return entity.id, entity.name, entity.tags, entity.alive, repr(entity), parts


def everything(world):
    return list(map(describe, world.entities()))


def ids(entities):
    return [entity.id for entity in entities]


def picture(world):
    return Scene().quads(world, projection_for(world, (256, 48)))[["x", "y", "width", "height", "fill"]].tolist()


def test_every_way_of_finding_things_finds_the_tiles_and_changes_nothing(same):
    def observe(world):
        digest = world.digest()
        with world.columns("coin") as coins:
            arrays = [coins.ids, coins.position, coins.field(Hitbox, "radius"), coins.field(Position, "y")]
            arrays = [array.tolist() for array in arrays] + [ids(coins.entities())]
        seen = [
            arrays,
            everything(world),
            [(world.count(who), ids(world.tagged(who)), who in world) for who in ("wall", "coin", "up", "none")],
            [
                [(e.id, len(parts)) for e, parts in world.query(*types)]
                for types in ([Position], [Solid, Shape], [Mark])
            ],
            [len(world.columns(*wanted)) for wanted in ([], [Velocity], [Solid], ["wall", Shape], ["coin", Mark])],
            [tuple(world.center(entity)) for entity in world.entities()],
            [(id, tag.names) for id, tag in esper.get_component(Tag)],
            [esper.entity_exists(id) for id in range(45)],
            describe(world["up"]),
            ids(world.in_box(0, 0, 200, 40)) + ids(world.at_point(104, 24)),
            [(hit.entity.id, hit.distance) for hit in world.raycast("player", (300, 24))],
            [ids(world.under(x, y)) for x in range(0, 256, 5) for y in range(0, 48, 5)],
            picture(world),
        ]
        assert world.digest() == digest
        return seen

    assert len(same(observe)[0][0]) == 6


@pytest.mark.parametrize("width", [31, 32, 63, 64, 65, 200])
def test_a_long_move_meets_each_tile_however_many_empty_cells_come_first(same, width):
    columns = sorted({0, 30, 31, 32, 62, 63, 64, 127, 128, width - 1} & {*range(width)})
    rows = "".join(f"\n    {'.' * column}o{'.' * (width - column - 1)}" for column in columns)

    def observe(world):
        for band in range(len(columns)):
            world.spawn(tag="shot", position=(-20, 16 * band + 6), hitbox=(4, 4), velocity=(250_000, 0))
        world.step()
        return [coin.position.x // 16 for _, coin in world.touches("shot", "coin")]

    assert sorted(same(observe, rows=rows + "\n")) == columns


WRITES = {
    "position": lambda world, coin: setattr(coin, "position", (70, 3)),
    "x": lambda world, coin: setattr(coin.position, "x", 3),
    "velocity": lambda world, coin: setattr(coin.velocity, "y", -30),
    "field": lambda world, coin: setattr(coin[Shape], "fill", "pink"),
    "add": lambda world, coin: coin.add(Mark(3)),
    "remove": lambda world, coin: coin.remove(Hitbox),
    "change": lambda world, coin: world.change("coin", look={"angle": 30}, tag="gem"),
    "flash": lambda world, coin: world.flash(coin),
    "destroy": lambda world, coin: coin.destroy(),
    "destroy all": lambda world, coin: world.destroy("coin"),
    "esper": lambda world, coin: esper.add_component(coin.id, Mark()),
    "attach": lambda world, coin: world.spawn(attach={"to": "coin", "offset": [1, 1]}),
    "crowd destroy": lambda world, coin: world.columns("coin").destroy([1, 3]),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_tile_can_be_changed_as_any_entity_can(same, write):
    def observe(world):
        coin, twin, shapes = world.tagged("coin")[1], world.tagged("coin")[1], list(world.query(Shape))
        before, snapshot = everything(world), world.snapshot()
        WRITES[write](world, coin)
        world.step(3)
        seen = [everything(world), picture(world), tuple(twin.position), twin.alive, twin == coin, repr(twin)]
        seen += [[(e.id, shape.fill) for e, (shape,) in found if e.alive] for found in (shapes, world.query(Shape))]
        assert seen[0] != before
        world.restore(snapshot)
        assert everything(world) == before and describe(coin) in before
        return [seen[1:], [described[:5] for described in seen[0]], write == "attach" or seen[0]]

    same(observe)


def test_a_crowd_writes_to_its_tiles(same):
    def observe(world):
        world.spawn("coin", position=(0, 0))
        with world.columns("coin") as coins:
            coins.position[coins.position[:, 0] < 100] += (1, 2)
            coins.field(Hitbox, "radius")[coins.position[:, 0] > 150] = 9
            coins.destroy(coins.position[:, 0] == 116)
            with pytest.raises(GameError, match="not all of these entities have a Look"):
                coins.field(Look, "angle")
        return everything(world)

    same(observe)


def test_a_tile_that_has_gone_is_as_an_entity_that_has(same):
    def observe(world):
        moved, still, stale = world.tagged("coin")[:3]
        moved.position = (1, 2)
        world.destroy(moved), world.destroy(still)
        fills = [moved[Shape].fill, still[Shape].fill]
        world.step()
        world.restart()
        for coin in (moved, still, stale):
            coin.position = (9, 9)
            with pytest.raises(LookupError, match="destroyed"):
                coin[Shape]
        return (
            fills,
            [(repr(coin), coin.alive, tuple(coin.position)) for coin in (moved, still, stale)],
            everything(world),
        )

    same(observe)


def test_rules_see_tiles_in_the_same_order_and_only_once(same):
    rules = """
vars: {burns: 0, cooled: 0, melting: 0, gone: 0}
camera: {follow: up, size: [64, 48]}
rules:
  - {when: {touch: [player, lava]}, do: [{flash: lava}, {add: {burns: 1}}]}
  - {when: {untouch: [player, lava]}, do: {add: {cooled: 1}}}
  - {when: {touching: [coin, lava]}, do: {add: {melting: 1}}}
  - {when: {touch: [player, coin]}, do: [{destroy: coin}, {spawn: {at: coin, attach: {}, tag: spark}}]}
  - {when: {destroyed: coin}, do: {add: {gone: 1}}}
  - {when: {click: bush}, do: {destroy: bush}}
"""

    def observe(world):
        log = []
        for tick in range(220):
            world.click(tick, 10) if tick % 30 == 0 else None
            world.step()
            for lava, _ in world.touches("lava", "player"):
                lava[Shape].fill = "orange"
            pairs = (("lava", "lava"), ("coin", "lava"), ("lava", "coin"), ("player", "wall"), ("coin", "player"))
            touches = [[ids(pair) for pair in world.touches(*who, began=began)] for who in pairs for began in (0, 1)]
            log.append((dict(world.vars), touches, ids(world.entities()), world.view.corner))
        return log

    assert same(observe, rules)[-1][0] == {"burns": 3, "cooled": 3, "melting": 229, "gone": 4}


@pytest.mark.parametrize("seed", range(4))
def test_bodies_cannot_tell_tiles_from_entities(same, seed):
    cells = np.random.default_rng(seed).choice(list(".#/"), (30, 30), p=[0.85, 0.12, 0.03])
    cells[9:12, 9:12] = "."

    def observe(world):
        rng, log = Random(seed), []
        for index in range(12):
            speed, body = (200, 9000)[index % 2], ("slide", "bounce", False)[index % 3]
            velocity = (rng.uniform(-speed, speed), rng.uniform(-speed, speed))
            world.spawn(tag="it", hitbox=(10, 12), gravity=900, position=(160, 160), velocity=velocity, body=body)
        for _ in range(40):
            world.step()
            log.append([np.round(tuple(body.position), 5).tolist() for body in world.tagged("it")])
            log += [sorted(map(ids, world.touches("it", "wall", began=began))) for began in (False, True)]
        return log

    assert any(same(observe, rows="".join(f"\n    {''.join(row)}" for row in cells))[1::3])


def test_changing_a_tile_leaves_the_level_and_other_worlds_alone(same):
    def observe(world):
        other = World(world.level)
        before, snapshot = everything(other), world.snapshot()
        for coin in world.tagged("coin"):
            coin.position.x += 1
        other.restore(world.snapshot())
        world.destroy("wall")
        moved = everything(other)
        other.restore(snapshot)
        assert everything(other) == everything(World(world.level)) == before != moved
        return moved

    same(observe)


@pytest.mark.parametrize("level", sorted((Path(__file__).parent / "examples").glob("*.yaml")), ids=lambda p: p.name)
def test_an_editors_tiles_look_and_collide_the_same_once_they_have_been_written_to(level, screenshot):
    kept, written = tumble.load(level), tumble.load(level)
    for entity in written.entities():
        entity.position += (0, 0)
    assert not any(grid.cells.any() for row, grid in written.store.objects.get(Tiles, {}).items() if grid.entities)
    assert screenshot(written) == screenshot(kept)
    ends = []
    for world in (kept, written):
        balls = [world.spawn(position=(x, 1), hitbox=(5, 5), gravity=500, body="slide") for x in range(0, 300, 7)]
        world.step(60)
        ends.append([np.round(tuple(ball.position), 4).tolist() for ball in balls])
    assert ends[0] == ends[1]


def test_a_tile_with_several_colliders_stays_whole(studio):
    shapes = '<object id="1" x="0" y="0" width="4" height="16"/><object id="2" x="12" y="0" width="4" height="16"/>'
    studio.tmx(studio.layer([[1]]), tiles=f'<tile id="0"><objectgroup>{shapes}</objectgroup></tile>')
    world = studio.load("map: {file: map.tmx, solid: Ground}")
    (tile,) = world.tagged("Ground")
    tile.position += (100, 0)
    world.step()
    assert [len(world.at_point(x, 8)) for x in (2, 14, 102, 108, 114)] == [0, 0, 1, 0, 1]
    tile.destroy()
    world.step()
    assert "Ground" not in world
