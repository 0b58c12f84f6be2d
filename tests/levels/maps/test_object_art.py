"""Objects whose picture is more than one piece of an image."""

import json

import numpy as np
import pytest
from PIL import Image

SIDE = 48


def load_ldtk(studio, mode, size, pivot=(0, 0)):
    """An entity at 8, 8 whose tile is 8 x 8."""
    definition = {"uid": 3, "identifier": "Thing", "tileRenderMode": mode, "nineSliceBorders": [1, 2, 3, 4]}
    tileset = {"uid": 2, "identifier": "T", "relPath": "D:/art/tiles.png", "tileGridSize": 8}
    entity = {"__identifier": "Thing", "defUid": 3, "__pivot": pivot, "width": size[0], "height": size[1]}
    entity |= {"px": [8 + share * side for share, side in zip(pivot, size, strict=True)]}
    entity |= {"__tile": {"tilesetUid": 2, "x": 16, "y": 8, "w": 8, "h": 8}}
    layer = {"__identifier": "L", "__cWid": 6, "__cHei": 6, "__gridSize": 8, "entityInstances": [entity]}
    level = {"identifier": "A", "pxWid": SIDE, "pxHei": SIDE, "layerInstances": [layer]}
    project = {"defs": {"entities": [definition], "tilesets": [tileset]}, "levels": [level]}
    studio.write("map.ldtk", json.dumps(project, indent=1))
    return studio.load("{map: {file: map.ldtk}, pixel_art: true, background: black}")


def spread(lines, times):
    return [line for line in lines for _ in range(times)]


ALL = list(range(8))


@pytest.mark.parametrize(
    ("mode", "size", "pivot", "corner", "columns", "rows"),
    [
        ("Repeat", (11, 24), (0.5, 1), (8, 8), [*ALL, 0, 1, 2], ALL * 3),
        ("Repeat", (4, 8), (0, 0), (8, 8), ALL[:4], ALL),
        ("NineSlice", (11, 13), (0, 0), (8, 8), [*ALL[:6], 4, 5, 4, 6, 7], [*ALL[:5], 1, 2, 3, 4, 1, 5, 6, 7]),
        ("Cover", (16, 8), (0.5, 0.5), (8, 8), spread(ALL, 2), spread(ALL[2:6], 2)),
        ("Cover", (7, 24), (1, 1), (8, 8), [5, 6, 6, 6, 7, 7, 7], spread(ALL, 3)),
        ("FullSizeCropped", (4, 20), (0.5, 1), (8, 20), ALL[2:6], ALL),
        ("FullSizeUncropped", (4, 4), (1, 1), (4, 4), ALL, ALL),
        ("FitInside", (32, 16), (0.5, 1), (16, 8), spread(ALL, 2), spread(ALL, 2)),
        ("Stretch", (24, 8), (0, 0), (8, 8), spread(ALL, 3), ALL),
    ],
)
def test_an_ldtk_entity_fills_its_bounds_by_its_render_mode(
    studio, screenshot, mode, size, pivot, corner, columns, rows
):
    tile = np.asarray(Image.open(studio.folder / "tiles.png"))[8:16, 16:24]
    expected = Image.new("RGB", (SIDE, SIDE))
    expected.paste(Image.fromarray(tile[np.ix_(rows, columns)]), corner)
    assert np.array_equal(screenshot(load_ldtk(studio, mode, size, pivot)), expected)


def test_a_repeated_tile_follows_its_image_and_the_digest_does_not(studio, screenshot):
    before = load_ldtk(studio, "Repeat", (8, 24))
    Image.new("RGB", (64, 32), "red").save(studio.folder / "tiles.png")
    after = load_ldtk(studio, "Repeat", (8, 24))
    assert screenshot(after).getpixel((9, 30)) == (255, 0, 0) and after.digest() == before.digest()


def test_an_animated_tile_object_plays_frames_from_several_images(studio, screenshot):
    colors = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
    frames = "".join(f'<frame tileid="{n}" duration="100"/>' for n in range(3))
    tiles = ""
    for number, name in enumerate(colors):
        Image.new("RGB", (8 + number, 8), name).save(studio.folder / f"{name}.png")
        tiles += f'<tile id="{number}"><image source="{name}.png"/><animation>{frames}</animation></tile>'
    things = '<objectgroup><object gid="1" y="16" width="16" height="16"/></objectgroup>'
    studio.tmx(things, (1, 1), tileset=f'<tileset firstgid="1">{tiles}</tileset>')
    world = studio.load("{map: {file: map.tmx}, pixel_art: true}")
    world.step(3)
    for color in colors.values():
        assert screenshot(world).getcolors() == [(256, color)]
        world.step(6)
