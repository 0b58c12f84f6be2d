import base64
import gzip
import json
import struct
import sys
import tracemalloc
import zlib

import pytest
import zstandard

from tumble import Hitbox, Move, Solid, Velocity
from tumble.physics.components import CEILING_DOWN, CEILING_UP, DOWN, UP
from tumble.physics.tiles import Tiles
from tumble.visuals.look import Layer, Look

X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SOLID = "map: {file: map.tmx, solid: Ground}\n"
BALL = "entities: [{name: ball, position: [%s, %s], hitbox: [2, 2], gravity: 900, body: slide}]\n"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(raw, compression, size='width="2" height="2"'):
    text = base64.b64encode(PACKERS[compression](raw)).decode()
    return f'<layer name="Ground" {size}><data encoding="base64" compression="{compression}">{text}</data></layer>'


def collider(shape):
    return f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'


def objects(*written, name="Things"):
    return f'<objectgroup name="{name}">\n' + "\n".join(written) + "</objectgroup>"


def regions(world):
    ((_, (tiles,)),) = world.query(Tiles)
    return [cell and tiles.palette[cell - 1].look.pictures[0].region[:2] for cell in tiles.cells.flat]


def colliders(world):
    return [c for tiles in world.store.objects[Tiles].values() for tile in tiles.palette for c in tile.colliders]


def positions(world, who):
    return [tuple(entity.position) for entity in world.tagged(who)]


def test_every_encoding_gives_the_same_tiles(studio):
    elements = '<tile gid="1"/><tile/><tile gid="6"/><tile gid="2"/>'
    layers = [studio.layer([[1, 0], [6, 2]]), f'<layer width="2" height="2"><data>{elements}</data></layer>']
    layers.append(layers[1].replace("/>", " />"))
    for layer in layers + [packed(struct.pack("<4I", 1, 0, 6, 2), name) for name in PACKERS]:
        studio.tmx(layer)
        assert regions(studio.load()) == [(0, 0), 0, (16, 16), (16, 0)]


def test_json_maps_tilesets_and_templates_load(studio):
    tileset = {"name": "t", "image": "../tiles.png", "tilewidth": 16, "tileheight": 16}
    studio.write("parts/t.tsj", json.dumps(tileset | {"tiles": [{"id": 2, "type": "gem"}]}))
    template = {"tileset": {"firstgid": 1, "source": "t.tsj"}, "object": {"gid": 3, "width": 16, "height": 16}}
    studio.write("parts/gem.tj", json.dumps(template))
    speed = {"name": "velocity", "type": "class", "value": {"x": 3}}
    layers = [
        {"type": "tilelayer", "width": 2, "height": 1, "data": [10, 15]},
        {"type": "objectgroup", "objects": [{"template": "parts/gem.tj", "x": 8, "y": 40, "properties": [speed]}]},
    ]
    sizes = {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "backgroundcolor": "#102030"}
    sheets = [{"firstgid": 10, "source": "parts\\t.tsj"}]
    studio.write("map.tmj", json.dumps(sizes | {"tilesets": sheets, "layers": layers}))
    world = studio.load("{map: {file: map.tmj}, prefabs: {gem: {velocity: [1, 2]}}}")
    assert regions(world) == [(0, 0), (16, 16)]
    assert (positions(world, "gem"), world.tagged("gem")[0].velocity) == ([(8, 24)], (3, 2))
    assert (world.level.size, world.level.background) == ((32, 16), (16, 32, 48, 255))
    assert {"map.tmj", "t.tsj", "gem.tj", "tiles.png"} <= {path.name for path in world.level.files}


@pytest.mark.parametrize(
    ("flips", "box", "slope"),
    [
        (0, (0, 0, 4, 10), UP),
        (X, (12, 0, 4, 10), DOWN),
        (Y, (0, 6, 4, 10), CEILING_DOWN),
        (X | Y, (12, 6, 4, 10), CEILING_UP),
        (DIAGONAL, (0, 0, 10, 4), UP),
        (DIAGONAL | X, (6, 0, 10, 4), DOWN),
        (DIAGONAL | Y, (0, 12, 10, 4), CEILING_DOWN),
        (DIAGONAL | X | Y, (6, 12, 10, 4), CEILING_UP),
    ],
)
def test_a_flipped_tile_has_a_flipped_collider(studio, flips, box, slope):
    studio.tmx(studio.layer([[1 | flips]]), tiles=collider('<object x="0" y="0" width="4" height="10"/>'))
    world, (x, y, width, height) = studio.load(SOLID), box
    hit = {(i, j) for i in range(16) for j in range(16) if world.at_point(i + 0.5, j + 0.5, "Ground")}
    assert hit == {(i, j) for i in range(x, x + width) for j in range(y, y + height)}
    studio.tmx(studio.layer([[1 | flips]]), tiles=collider('<object><polygon points="0,16 16,0 16,16"/></object>'))
    assert colliders(studio.load(SOLID)) == [(0, 0, 16, 16, slope)]


def test_only_what_the_level_wires_is_solid(studio):
    studio.tmx(studio.layer([[0, 0], [1, 1]]))
    for level, lands in [("map: {file: map.tmx}\n", False), (SOLID, True)]:
        world = studio.load(level + BALL % (4, 0))
        world.step(30)
        assert (world["ball"].position.y == 14) == lands


def test_the_most_particular_choice_decides_a_tile(studio):
    flag = '<properties><property name="hot" type="bool" value="true"/></properties>'
    studio.tmx(studio.layer([[1, 2, 3, 4]]), tiles=f'<tile id="1" type="ledge"/><tile id="2">{flag}</tile>')
    world = studio.load("""
        prefabs: {lava: {hitbox: {size: [16, 4], offset: [0, 12]}}, crate: {solid: true, health: 2}}
        map: {file: map.tmx, solid: Ground, one_way: ledge, legend: {hot: lava, tiles/3: crate}}
    """)
    found = [world.at_point(x, 14)[0] for x in (8, 24, 40, 56)]
    assert [tile[Solid].kind if Solid in tile else None for tile in found] == ["full", "one_way", None, "full"]
    assert (world.at_point(40, 8), positions(world, "lava")) == ([], [(32, 0)])
    assert (positions(world, "crate"), found[3].id > 0) == ([(48, 0)], True)


def test_far_apart_chunks_cost_nothing_for_the_space_between(studio):
    row = ",".join(["1"] * 256)
    chunks = "".join(f'<chunk x="{n}" y="{n}" width="16" height="16">{row}</chunk>' for n in (-32, 1_000_000))
    studio.tmx(f'<layer name="Ground"><data encoding="csv">{chunks}</data></layer>', more='infinite="1"')
    world = studio.load(SOLID + BALL % (-500, -530) + "camera: {follow: ball}")
    world.step(30)
    assert [tiles.cells.shape for tiles in world.store.objects[Tiles].values()] == [(16, 16)] * 2
    assert (world["ball"].position.y, world.view.corner) == (-514, (-512, -512))


def test_groups_pass_on_their_name_offset_parallax_and_opacity(studio):
    settings = 'offsetx="3" parallaxx="0.5" opacity="0.5"'
    studio.tmx(f'<group name="Ground" {settings}>{studio.layer([[0, 1]], "Inner", settings)}</group>')
    (tile,) = studio.load(SOLID).tagged("Ground")
    assert (tile.position, tile[Layer].parallax, tile[Look].opacity) == ((22, 0), (0.25, 1), 0.25)


def test_an_objects_class_names_a_prefab_and_its_properties_override_it(studio):
    properties = """<property name="speed" type="float" value="9"/><property name="velocity" value="[1, 2]"/>
        <property name="look.tint" type="color" value="#80ff0000"/><property name="tag" value="boss"/>
        <property name="note" value="for the artist"/>"""
    hero = f'<object name="hero" class="Walker" x="5" y="6" width="40" height="40"><properties>{properties}'
    studio.tmx(objects(hero + "</properties></object>", '<object type="walker" x="1" y="2"><point/></object>'))
    world = studio.load("""
        prefabs: {walker: {hitbox: [8, 8], gravity: 10, move: {speed: 3, left: a}}}
        map: {file: map.tmx, ignore: note}
    """)
    other, hero = world.tagged("walker")
    assert (hero.name, hero.position, hero[Velocity], hero[Hitbox].size) == ("hero", (5, 6), (1, 2), (8, 8))
    assert (hero[Move].speed, other[Move].speed, hero[Look].tint) == (9, 3, (255, 0, 0, 128))
    assert "boss" in hero.tags


def test_an_object_gives_its_shape_to_what_has_no_size(studio):
    studio.tmx(
        objects(
            '<object type="pit" x="10" y="20" width="30" height="8" rotation="90"/>',
            '<object name="door" x="0" y="0" width="8" height="8"><ellipse/></object>',
            '<object name="spot" x="1" y="1"/><object name="spot" x="2" y="2"/>',
        )
        + objects('<object x="100" y="50"><polygon points="0,0 20,-10 40,-10 40,0"/></object>', name="Ground")
    )
    world = studio.load(SOLID + "prefabs: {pit: {anchor: center}}\n" + BALL % (130, 0))
    world.step(30)
    assert (positions(world, "pit"), world.tagged("pit")[0][Hitbox].size) == ([(6, 35)], (8, 30))
    assert (world["door"][Hitbox].radius, positions(world, "spot")) == (4, [(1, 1), (2, 2)])
    assert [piece[Hitbox].slope for piece in world.tagged("Ground")] == ["up", None]
    assert world["ball"].position.y == 38


def test_all_faulty_objects_are_reported_with_their_lines(studio):
    studio.tmx(
        objects(
            '<object id="1" type="coyn"/>',
            '<object id="2" type="coin"><properties><property name="gravty" value="1"/></properties></object>',
            '<object id="3"><polygon points="0,0 9,8 8,1 1,9 3,-7"/></object>',
            '<object id="4"><polyline points="0,0 4,4"/></object>',
            name="Ground",
        )
    )
    found = studio.faults(SOLID + "prefabs: {coin: {hitbox: [4, 4]}}")
    words = ["Did you mean 'coin'", "Did you mean 'gravity'", "sides that cross", "a polyline"]
    for number, (fault, word) in enumerate(zip(found, words, strict=True), 1):
        assert fault.startswith(f"map.tmx:{3 + number}:1: object {number}") and word in fault


def test_wiring_that_names_nothing_is_a_fault_in_the_level(studio):
    studio.tmx(studio.layer([[1]]))
    found = studio.faults("map:\n  file: map.tmx\n  solid: [Grund, tiles/7, tiles/8]\n  front: Top")
    assert [fault.split(": ")[0] for fault in found] == ["level.yaml:3:11", "level.yaml:3:27", "level.yaml:4:10"]
    assert "Did you mean 'Ground'" in found[0]


@pytest.mark.parametrize("orientation", ["isometric", "hexagonal", "staggered", "oblique"])
def test_other_orientations_are_refused_by_name(studio, orientation):
    studio.tmx("", more=f'orientation="{orientation}"')
    assert studio.faults()[0].startswith(f"map.tmx:1:1: {orientation} maps are not supported")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<layer width="2" height="1"><data encoding="csv">1</data></layer>', "does not hold 2 x 1"),
        ('<layer width="1" height="1"><data encoding="csv">-1</data></layer>', "not a list of tile numbers"),
        ('<layer width="1" height="1"><data encoding="csv">9</data></layer>', "tile 9, which no tileset"),
        ('<layer width="1" height="1"><data encoding="base64">!</data></layer>', "not base64"),
        ('<layer width="wide" height="1"/>', "width"),
        ('<layer width="99999" height="99999"/>', "16,777,216 cells"),
        ('<imagelayer><image source="gone.png"/></imagelayer>', "there is no file"),
        ('<tileset firstgid="9" source="map.tmx"/>', "has no <tileset>"),
        ("<group>" * 100, "nested 64 deep"),
        ("<layer", "not XML"),
    ],
)
def test_a_damaged_map_is_a_fault_at_its_line(studio, body, message):
    studio.tmx(body)
    (fault,) = studio.faults()
    line = {"has no <tileset>": 1, "not XML": 4}.get(message, 3)
    assert fault.startswith(f"map.tmx:{line}:") and message in fault


def test_files_past_the_limits_are_refused(studio):
    studio.tmx("<a/>" * 200_001)
    assert "200,000 elements" in studio.faults()[0]
    studio.tmx("<objectgroup/>" * 1001)
    assert "layers is past the limit of 1,000" in studio.faults()[0]
    studio.write("map.tmj", "[" + "{}," * 200_001)
    assert "200,000 objects" in studio.faults("map: {file: map.tmj}")[0]
    with open(studio.folder / "map.tmx", "wb") as file:
        file.truncate(65 << 20)
    assert "64 MB" in studio.faults()[0]


def test_xml_entities_are_refused(studio):
    studio.write("map.tmx", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>')
    assert "cannot declare XML entities" in studio.faults()[0]


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_data_that_unpacks_to_too_much_is_refused_in_little_memory(studio, compression):
    studio.tmx(packed(bytes(20_000_000), compression))
    studio.faults()
    tracemalloc.start()
    try:
        assert "does not hold 2 x 2" in studio.faults()[0]
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_zstd_without_its_extra_says_what_to_install(studio, monkeypatch):
    studio.tmx(packed(bytes(16), "zstd"))
    monkeypatch.setitem(sys.modules, "zstandard", None)
    assert "tumble[zstd]" in studio.faults()[0]
