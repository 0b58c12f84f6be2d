from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageOps

from tumble.physics.tiles import Tiles, TileType
from tumble.render.scene import Scene, projection_for
from tumble.visuals.tiles import TileLook, TilePicture

RED, GREEN = (0, 0, 8, 8), (8, 0, 8, 8)


@pytest.fixture
def lay(tmp_path):
    def lay(world, cells, *regions, side=8, **flips):
        pictures = tuple(TilePicture(str(tmp_path / "sheet.png"), region, 0.5) for region in regions)
        palette = (TileType(look=TileLook((0, 0, side, side), pictures, **flips)),)
        layer = world.spawn(position=(0, 0))
        world.store.put(layer.row, Tiles(np.ones(cells, np.uint16), (side, side), palette))
        return layer

    return lay


@pytest.mark.parametrize("pixel_art", ["true", "false"])
@pytest.mark.parametrize("zoom", [1, 1.5, 2])
def test_tiles_neither_bleed_nor_part(make, lay, screenshot, zoom, pixel_art):
    world = make(f"pixel_art: {pixel_art}\ncamera: {{zoom: {zoom}, size: [100, 80]}}")
    lay(world, (30, 30), RED)
    for step, scale in product(range(12), (1, 1.37)):
        world.view = replace(world.view, corner=(5 + step / 10, 7 + step / 10))
        assert [color for _, color in screenshot(world, scale).getcolors()] == [(255, 0, 0)]


@pytest.mark.parametrize(("diagonal", "x", "y"), list(product([False, True], repeat=3)))
def test_a_tile_flips_in_all_eight_ways(make, lay, screenshot, tmp_path, diagonal, x, y):
    world = make("size: [16, 16]")
    lay(world, (1, 1), (0, 0, 16, 16), side=16, flip_diagonal=diagonal, flip_x=x, flip_y=y)
    expected = Image.open(tmp_path / "sheet.png").copy()
    expected = expected.transpose(Image.Transpose.TRANSPOSE) if diagonal else expected
    expected = ImageOps.mirror(expected) if x else expected
    assert screenshot(world) == (ImageOps.flip(expected) if y else expected)


def test_tiles_animate_and_an_emptied_cell_is_not_drawn(make, lay, screenshot):
    world = make("")
    layer = lay(world, (1, 2), RED, GREEN)
    assert screenshot(world).getpixel((4, 4)) == (255, 0, 0)
    layer.add(replace(layer[Tiles], cells=np.array([[1, 0]], np.uint16)))
    world.step(30)
    image = screenshot(world)
    assert image.getpixel((4, 4)) == (0, 255, 0) and image.getbbox() == (0, 0, 8, 8)


def test_a_huge_map_makes_the_quads_of_one_screen(make, lay):
    world = make("")
    lay(world, (1000, 1000), RED)
    world.view = replace(world.view, corner=(4000, 4000))
    assert 130 <= len(Scene().quads(world, projection_for(world, (100, 80)))) <= 170


def test_the_cameras_target_does_not_jitter_in_pixel_art(make, screenshot):
    world = make("""
        size: [4000, 40]
        pixel_art: true
        camera: {follow: hero, size: [100, 80], zoom: 2, smoothing: 0, dead_zone: [0.7, 0]}
        entities: [{name: hero, position: [500, 9], velocity: [37, 0], sprite: sheet.png}]
    """)
    world.step(5)
    first = screenshot(world)
    assert len(first.getcolors()) == 5
    for alpha in np.linspace(0, 1, 12):
        world.step()
        assert screenshot(world, alpha=alpha) == first
