"""Aseprite's own files, as images and as sheets."""

import json
import random
import struct
import zlib

import numpy as np
import pytest

import tumble
from tumble import Animation, Sprite
from tumble.render.scene import Scene, projection_for

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
BLACK = (0, 0, 0, 255)
HERO = "{name: hero, sprite: hero.aseprite}"


@pytest.fixture
def drawn(folder, ase, screenshot):
    """The rows of pixels that a file of one frame shows, on black."""

    def draw(size, *chunks, **header):
        folder.write("hero.aseprite", ase.file(size, chunks, **header))
        return np.asarray(screenshot(folder.load(HERO)).convert("RGBA"), int)[: size[1], : size[0]]

    return draw


def same(picture, rows):
    return np.abs(picture - np.array(rows)).max() <= 1


def test_cels_lie_where_they_were_put_and_are_cut_to_the_canvas(drawn, ase):
    cels = ase.cel(0, [[BLUE, RED]], x=-1), ase.cel(1, [[GREEN, BLUE]] * 2, x=2, y=1, raw=True)
    assert same(drawn((3, 2), ase.layer(), ase.layer(), *cels), [[RED, BLACK, BLACK], [BLACK, BLACK, GREEN]])


def test_hidden_layers_hidden_groups_and_reference_layers_are_not_drawn(drawn, ase):
    layers = ase.layer(), ase.layer(flags=0), ase.layer(flags=0, sort=1), ase.layer(depth=1), ase.layer(flags=65)
    cels = ase.cel(0, [[RED]]), *(ase.cel(layer, [[BLUE]]) for layer in (1, 3, 4))
    assert same(drawn((1, 1), *layers, *cels), [[RED]])


@pytest.mark.parametrize(("flags", "red"), [(1, 64), (0, 128)])
def test_a_layer_s_opacity_multiplies_its_cel_s_if_the_header_says_so(drawn, ase, flags, red):
    picture = drawn((1, 1), ase.layer(opacity=128), ase.cel(0, [[RED]], opacity=128), flags=flags)
    assert same(picture, [[(red, 0, 0, 255)]])


@pytest.mark.parametrize(("flags", "blue"), [(1, 255), (3, 128)])
def test_a_group_fades_as_one_if_the_header_says_so(drawn, ase, flags, blue):
    layers = ase.layer(sort=1, opacity=128), ase.layer(depth=1), ase.layer(depth=1)
    assert same(drawn((1, 1), *layers, ase.cel(1, [[RED]]), ase.cel(2, [[BLUE]]), flags=flags), [[(0, 0, blue, 255)]])


@pytest.mark.parametrize(("z", "top"), [((0, 0), BLUE), ((1, 0), RED), ((0, -1), RED)])
def test_a_z_index_moves_a_cel_past_other_layers(drawn, ase, z, top):
    cels = ase.cel(0, [[RED]], z=z[0]), ase.cel(1, [[BLUE]], z=z[1])
    assert same(drawn((1, 1), ase.layer(), ase.layer(), *cels), [[top]])


BLENDS = [
    (51, 204, 153), (40, 82, 31), (215, 224, 173), (173, 163, 61), (51, 102, 51), (204, 204, 153), (255, 255, 128),
    (0, 64, 0), (82, 194, 92), (180, 138, 64), (153, 102, 102), (173, 143, 143), (26, 178, 128), (153, 119, 102),
    (93, 144, 127), (213, 111, 60), (255, 255, 204), (153, 0, 0), (255, 128, 85),
]  # fmt: skip


@pytest.mark.parametrize(("mode", "color"), list(enumerate(BLENDS)))
def test_a_layer_blends_by_its_mode_and_shows_plainly_where_nothing_is_under_it(drawn, ase, mode, color):
    # Hue, saturation, colour and luminosity differ only between colours that differ in saturation.
    back, front = (204, 102, 51, 255), (102, 153, 136, 255) if 12 <= mode <= 15 else (51, 204, 153, 255)
    picture = drawn((2, 1), ase.layer(), ase.layer(blend=mode), ase.cel(0, [[back]]), ase.cel(1, [[front] * 2]))
    assert np.abs(picture - [[(*color, 255), front]]).max() <= 2


def test_grey_has_a_value_and_an_alpha(drawn, ase):
    picture = drawn((2, 1), ase.layer(), ase.cel(0, [[(200, 255), (200, 51)]]), depth=16)
    assert same(picture, [[(200, 200, 200, 255), (40, 40, 40, 255)]])


@pytest.mark.parametrize(("flags", "second"), [(1, BLACK), (9, GREEN)])
@pytest.mark.parametrize("old", [False, True])
def test_the_clear_index_is_clear_except_in_the_background(drawn, ase, flags, second, old):
    palette = (4, struct.pack("<H8B", 1, 0, 2, *RED[:3], *GREEN[:3])) if old else ase.palette(RED, GREEN)
    picture = drawn((2, 1), palette, ase.layer(flags), ase.cel(0, [[0, 1]]), depth=8, clear=1)
    assert same(picture, [[RED, second]])


def test_a_tilemap_lays_out_its_tiles_with_their_flips(drawn, ase):
    tile = np.array([[RED, GREEN], [BLUE, BLACK]])
    cells = [[1, 0, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 1 << 29 | 1 << 31]]
    picture = drawn((12, 2), ase.tileset([tile * 0, tile]), ase.layer(sort=2), ase.tilemap(0, cells))
    wanted = [tile, [[BLACK] * 2] * 2, tile[:, ::-1], tile[::-1], tile.swapaxes(0, 1), np.rot90(tile, -1)]
    assert same(picture, np.hstack(wanted))


@pytest.fixture
def hero(folder, ase):
    """Red, green, blue, and red again by a link."""
    first = [ase.layer(), ase.tags(("Idle", 0, 0, 0, 0), ("Run", 1, 3, 2, 0), ("die", 1, 2, 1, 2))]
    frames = [[ase.cel(0, [[color] * 4] * 4)] for color in (RED, GREEN, BLUE)]
    return folder.write("hero.aseprite", ase.file((4, 4), first + frames[0], *frames[1:], [ase.cel(0, link=0)]))


def test_it_is_a_sheet_whose_tags_are_clips(folder, hero, screenshot):
    world = folder.load(HERO)
    clips = {name: (clip.frames, clip.then) for name, clip in world["hero"][Animation].clips.items()}
    assert clips == {"Idle": ((0,), "loop"), "Run": ((1, 2, 3, 2), "loop"), "die": ((2, 1, 2, 1), "hold")}
    world["hero"].velocity, colors = (0.01, 0), []
    for _ in range(3):
        world.step(6)
        picture = screenshot(world)
        colors.append((picture.getpixel((2, 2)), picture.getbbox()))
    assert colors == [(color[:3], (0, 0, 4, 4)) for color in (GREEN, BLUE, RED)]


def test_as_a_backdrop_or_cut_into_a_grid_it_is_its_first_frame(folder, hero, screenshot):
    assert screenshot(folder.load("{backdrop: hero.aseprite}")).getcolors() == [(32 * 32, RED[:3])]
    picture = screenshot(folder.load("{sprite: {image: hero.aseprite, frame_size: [2, 2], frame: 3}}"))
    assert (picture.getbbox(), picture.getpixel((1, 1))) == ((0, 0, 2, 2), RED[:3])


def test_it_can_be_a_map_s_tileset(folder, hero, screenshot):
    tileset = '<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="hero.aseprite"/></tileset>'
    layer = '<layer name="g" width="2" height="1"><data encoding="csv">0,4</data></layer>'
    head = '<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">'
    folder.write("map.tmx", f"{head}{tileset}{layer}</map>")
    picture = screenshot(folder.load(more="map: {file: map.tmx}"))
    assert (picture.getbbox(), picture.getpixel((3, 1))) == ((2, 0, 4, 2), RED[:3])


def test_it_can_be_an_ldtk_project_s_tileset(folder, hero, screenshot):
    tileset = {"uid": 1, "identifier": "T", "relPath": "hero.aseprite", "tileGridSize": 2, "pxWid": 4, "pxHei": 4}
    layer = {"__identifier": "G", "__type": "Tiles", "__gridSize": 2, "__cWid": 2, "__cHei": 1, "layerDefUid": 2}
    layer |= {"__tilesetDefUid": 1, "gridTiles": [{"px": [2, 0], "src": [2, 2], "f": 0, "t": 3}]}
    level = {"identifier": "L", "pxWid": 4, "pxHei": 2, "__bgColor": "#000000", "layerInstances": [layer]}
    defs = {"tilesets": [tileset], "layers": [{"uid": 2, "identifier": "G"}], "entities": []}
    folder.write("world.ldtk", json.dumps({"defs": defs, "levels": [level]}))
    picture = screenshot(folder.load(more="map: {file: world.ldtk}"))
    assert (picture.getbbox(), picture.getpixel((3, 1))) == ((2, 0, 4, 2), RED[:3])


def test_saving_it_again_changes_the_next_load(folder, hero, ase):
    assert folder.load(HERO)["hero"][Sprite].width == 4
    folder.write("hero.aseprite", ase.file((6, 6), [ase.layer()]))
    assert folder.load(HERO)["hero"][Sprite].width == 6


def test_files_past_the_limits_are_refused_before_they_are_unpacked(folder, ase):
    def cel(side):
        return 0x2005, struct.pack("<H2hBHh5x2H", 0, 0, 0, 255, 2, 0, side, side) + zlib.compress(bytes(10**6))

    cases = {
        "wrong number of pixels": ase.file((4, 4), [ase.layer(), cel(4)]),
        "past the limit of 67,108,864 pixels": ase.file((4, 4), [ase.layer(), cel(60000)]),
        "8192 pixels a side": ase.file((9000, 4), [ase.layer()]),
        "more frames than fit": ase.file((5000, 5000), [], []),
        "1,000 layers": ase.file((4, 4), [ase.layer()] * 1001),
        "frames that the sheet lacks": ase.file((4, 4), [ase.tags(("run", 0, 1, 0, 0))]),
        "is damaged": b"not a sprite",
    }
    for message, data in cases.items():
        folder.write(f"{len(message)}.ase", data)
        assert message in folder.fault(f"{{sprite: {len(message)}.ase}}")


def test_a_damaged_file_is_drawn_or_is_a_fault(folder, ase):
    layers = [ase.layer(sort=1), ase.layer(depth=1, blend=12), ase.layer(sort=2), ase.tags(("run", 0, 1, 2, 2))]
    first = [ase.palette(RED, GREEN), ase.tileset([[[0, 0]] * 2, [[1, 0]] * 2]), *layers]
    first += [ase.cel(1, [[1, 0]] * 2, raw=True), ase.tilemap(2, [[1, 0]])]
    sound, rng, scene = ase.file((4, 4), first, [ase.cel(1, link=0)], depth=8, flags=3), random.Random(1), Scene()
    verdicts = set()
    for number in range(300):
        data = bytearray(sound[: rng.randrange(len(sound))] if number % 10 == 0 else sound)
        for _ in range(rng.randint(1, 3) if len(data) > 128 else 0):
            data[rng.choice([rng.randrange(12, 32), rng.randrange(128, len(data))])] = rng.choice(
                [0, 1, 2, 3, 128, 255]
            )
        world = tumble.World()
        try:
            world.spawn(sprite=folder.write(f"{number}.ase", bytes(data)))
        except tumble.GameError as error:
            assert f"{number}.ase" in str(error)
            verdicts.add("fault")
        else:
            verdicts.add(len(scene.quads(world, projection_for(world, (8, 8)))))
    assert verdicts == {"fault", 1}
