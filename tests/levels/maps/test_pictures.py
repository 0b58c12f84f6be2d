"""Maps are drawn as their editors draw them."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from tumble.physics.tiles import Tiles
from tumble.visuals.sprite import Sprite

FLIPS = [flips << 29 for flips in range(8)]


@pytest.fixture
def difference(studio, screenshot):
    """The most that any channel differs between Tiled's picture of a map and ours."""
    if not shutil.which("tmxrasterizer"):
        pytest.skip("tmxrasterizer, from Tiled, is not installed")

    def compare(path, objects=True):
        env = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        command = ["tmxrasterizer", "--no-smoothing", path, studio.folder / "theirs.png"]
        subprocess.run(command, env=env, check=True, capture_output=True)
        drawn = Image.open(studio.folder / "theirs.png").convert("RGBA")
        # Only the corner of a large map is compared, to save time. The samples have nothing else.
        drawn = drawn.crop((0, 0, min(drawn.width, 1600), min(drawn.height, 1600)))
        theirs = Image.alpha_composite(Image.new("RGBA", drawn.size, "gray"), drawn).convert("RGB")
        level = {"map": {"file": str(path)}, "background": "gray", "pixel_art": True}
        left, top = studio.load(json.dumps(level)).level.origin
        camera = {"size": drawn.size, "bounds": [left, top, left + drawn.width, top + drawn.height]}
        world = studio.load(json.dumps(level | {"camera": camera}))
        for entity, _ in () if objects else list(world.query(Sprite)):
            world.destroy(entity)
        ours = screenshot(world)
        ours.save(studio.folder / "ours.png")
        return np.abs(np.asarray(ours, int) - np.asarray(theirs, int)).max()

    return compare


def test_all_eight_flips_match(studio, difference):
    assert difference(studio.tmx(studio.layer([[2 | f for f in FLIPS[:4]], [7 | f for f in FLIPS[4:]]]))) == 0


def test_margins_spacing_offsets_and_tall_tiles_match(studio, difference):
    studio.paint("tall.png", 2 * 2 + 3 * 16 + 2 * 3, 2 * 2 + 2 * 24 + 3)
    tileset = """<tileset firstgid="1" name="tall" tilewidth="16" tileheight="24" margin="2" spacing="3">
        <tileoffset x="3" y="-2"/><image source="tall.png"/></tileset>"""
    rows = [[0] * 10, [0] * 10, [0, *(1 + n % 6 | flip for n, flip in enumerate(FLIPS)), 0], [0, 5, 6] + [0] * 7]
    assert difference(studio.tmx(studio.layer(rows), (10, 4), tileset=tileset)) == 0


def test_a_collection_of_images_matches(studio, difference):
    studio.paint("tree.png", 20, 30)
    tileset = """<tileset firstgid="5" name="props" tilewidth="64" tileheight="32">
        <tile id="0"><image source="tree.png"/></tile><tile id="9"><image source="tiles.png"/></tile></tileset>"""
    rows = [[0] * 6, [5, 14, 0, 0, 0, 0], [0, 0, 5 | FLIPS[5], 0, 0, 0]]
    assert difference(studio.tmx(studio.layer(rows), (6, 3), tileset=tileset)) == 0


def test_groups_opacity_tint_and_image_layers_match(studio, difference):
    studio.paint("sky.png", 20, 10)
    body = f"""{studio.layer([[1, 2, 3, 4], [5, 6, 7, 8]])}
        <imagelayer name="Sky" repeatx="1" opacity="0.8"><image source="sky.png"/></imagelayer>
        <group name="G" opacity="0.5" tintcolor="#ff8040">
        {studio.layer([[0, 8, 8, 0], [0, 0, 1, 0]], "A", 'opacity="0.8" tintcolor="#80ffff"')}</group>
        <group name="Off" visible="0">{studio.layer([[1] * 4] * 2, "B")}</group>"""
    assert difference(studio.tmx(body)) <= 3


def test_a_transparent_colour_matches(studio, difference):
    sheet = Image.open(studio.folder / "tiles.png")
    sheet.paste((255, 0, 255), (4, 4, 28, 12))
    sheet.save(studio.folder / "keyed.png")
    image = '<image source="keyed.png" trans="ff00ff"/>'
    tileset = f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{image}</tileset>'
    assert difference(studio.tmx(studio.layer([[1, 2]]), (2, 1), tileset=tileset)) == 0


@pytest.mark.parametrize("kind", ["", "crate"])
def test_tile_objects_match_however_they_are_flipped_and_turned(studio, difference, kind):
    """With a class they have a hitbox, which is off centre and must not move the picture."""
    tiles = '<tile id="1"><objectgroup><object x="2" y="0" width="4" height="6"/></objectgroup></tile>'
    objects = [
        f'<object type="{kind}" gid="{2 | flip}" x="{40 + 72 * n}" y="{40 + 0.8 * turn}" width="32" height="16"'
        f' rotation="{turn}"/>'
        for n, flip in enumerate(FLIPS)
        for turn in (0, 90, 180, 270)
    ]
    assert difference(studio.tmx(f"<objectgroup>{''.join(objects)}</objectgroup>", (40, 20), tiles)) == 0


def test_tileds_samples_match_on_their_tile_and_image_layers(samples, studio, difference):
    folder = shutil.copytree(samples / "tiled", studio.folder / "tiled", copy_function=shutil.copyfile)
    worst, seen = {}, set()
    for path in sorted(folder.rglob("*.tmx")):
        text = path.read_text()
        if 'orientation="orthogonal"' in text:
            world = studio.load(f"map: {{file: '{path}'}}")
            # One large map comes in every encoding, and is drawn only once.
            grids = tuple(
                (tiles.cells.tobytes(), *(tile.look for tile in tiles.palette)) for _, (tiles,) in world.query(Tiles)
            )
            if world.level.size == (3200, 3200) and grids in seen:
                continue
            seen.add(grids)
            path.write_text(text.replace("<objectgroup ", '<objectgroup visible="0" '))
            worst[path.name] = difference(path)
    assert len(worst) > 15
    assert {name: gap for name, gap in worst.items() if gap > 2} == {}


def test_ldtks_samples_match_their_tiles_pasted_in_order(samples, studio, screenshot):
    for name in ("AutoLayers_1_basic.ldtk", "Typical_2D_platformer_example.ldtk"):
        path = samples / "ldtk" / name
        project = json.loads(path.read_text())
        for level in project["levels"]:
            expected = Image.new("RGBA", (level["pxWid"], level["pxHei"]), level["__bgColor"])
            for layer in (layer for layer in level["layerInstances"][::-1] if layer["__tilesetRelPath"]):
                sheet = Image.open(path.parent / layer["__tilesetRelPath"]).convert("RGBA")
                for tile in layer["autoLayerTiles"] + layer["gridTiles"]:
                    (x, y), side = tile["src"], layer["__gridSize"]
                    pixels = np.array(sheet.crop((x, y, x + side, y + side)))
                    pixels = pixels[:: -1 if tile["f"] & 2 else 1, :: -1 if tile["f"] & 1 else 1].copy()
                    pixels[..., 3] = (pixels[..., 3] * layer["__opacity"] * tile["a"]).round()
                    expected.alpha_composite(Image.fromarray(pixels), tuple(tile["px"]))
            world = studio.load(f"{{map: {{file: '{path}', level: {level['identifier']}}}, pixel_art: true}}")
            for entity, _ in list(world.query(Sprite)):
                world.destroy(entity)
            gap = np.abs(np.asarray(screenshot(world), int) - np.asarray(expected.convert("RGB"), int))
            assert gap.max() <= 3, level["identifier"]


def test_an_animated_tile_shows_each_frame_for_its_time(studio, screenshot):
    frames = '<frame tileid="2" duration="100"/><frame tileid="3" duration="200"/>'
    studio.tmx(studio.layer([[1]]), (1, 1), f'<tile id="0"><animation>{frames}</animation></tile>')
    world, sheet = studio.load("{map: {file: map.tmx}, pixel_art: true}"), Image.open(studio.folder / "tiles.png")
    for ticks, tile in [(5, 2), (2, 3), (10, 3), (2, 2)]:
        world.step(ticks)
        assert screenshot(world).tobytes() == sheet.crop((16 * tile, 0, 16 * tile + 16, 16)).tobytes()


def test_a_map_is_between_the_levels_backdrop_and_its_entities_unless_in_front(studio, screenshot):
    Image.new("RGB", (4, 4), "blue").save(studio.folder / "sky.png")
    studio.tmx(studio.layer([[1, 1, 0, 0]]) + studio.layer([[0, 0, 2, 0]], "Leaves"), (4, 1))
    world = studio.load("""
        pixel_art: true
        map: {file: map.tmx, front: Leaves}
        entities:
          - {position: [16, 0], shape: {size: [32, 16], fill: red}}
          - backdrop: sky.png
    """)
    picture, sheet = screenshot(world), Image.open(studio.folder / "tiles.png")
    expected = [sheet.getpixel((8, 8)), (255, 0, 0), sheet.getpixel((24, 8)), (0, 0, 255)]
    assert [picture.getpixel((x, 8)) for x in (8, 24, 40, 56)] == expected


def test_scenery_looks_the_same_as_tiles_and_as_entities(studio, screenshot):
    level = """
        pixel_art: true
        camera: {size: [200, 48], bounds: [0, 0, 200, 48]}
        prefabs:
          a: {hitbox: {size: [16, 12], slope: up, offset: [0, 4]}, solid: true, shape: {fill: red}}
          b: {sprite: {image: tiles.png, frame_size: [16, 16], frame: 5}, look: {flip_x: true, tint: pink}}
          c: {hitbox: {radius: 6}, anchor: center, position: [8, 8], shape: {fill: gold, outline: white}}
          d: {sprite: {image: tiles.png, frame_size: [8, 8]}, hitbox: [12, 14], look: {flip_y: true}}
          e: {shape: {size: [10, 6], offset: [2, 3], corner_radius: 2}}
        map: {tile: 16, legend: {a: a, b: b, c: c, d: d, e: e}, rows: [a.b.c.d.e, "", a.b.c.d.e%s]}
    """
    few, many = studio.load(level % ""), studio.load(level % ("...." + "a" * 5000))
    assert (len(few.level.entities), len(many.level.entities)) == (10, 5)
    assert np.array_equal(screenshot(few), screenshot(many))
