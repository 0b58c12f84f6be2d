import json

import numpy as np
import pytest

from tumble import Look

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
PAIR = """
y_sort: true
entities:
  - {name: red, position: [10, 14], shape: {fill: red, size: [20, 20]}, %s}
  - {name: blue, position: [10, 10], shape: {fill: blue, size: [20, 20]}, %s}
"""
FOREST = """
y_sort: true
camera: {size: [100, 80]}
size: [1000, 1000]
prefabs:
  grass: {shape: {fill: {one_of: [lime]}, size: [10, 10]}}
  path: {shape: {fill: lime, size: [10, 10]}}
  tree: {shape: {fill: blue, size: [10, 30], offset: [0, -20]}}
  wall: {solid: true, shape: {fill: yellow, size: [10, 10]}}
map: {tile: [10, 10], legend: {_: path, g: grass, T: tree, W: wall}, rows: %s}
entities: [{name: hero, shape: {fill: red, size: [30, 12]}}]
"""


def forest(make, width):
    return make(FOREST % json.dumps([row.ljust(width, "_") for row in ["_g", "_g", "_g", "_TW", "_g", "_g"]]))


@pytest.mark.parametrize(
    ("red", "blue", "front"),
    [
        ("", "", "red"),
        ("hitbox: [20, 10]", "", "blue"),
        ("hitbox: [20, 16]", "", "blue"),
        ("", "layer: 1", "blue"),
        ("layer: {flat: true}", "", "blue"),
        ("hud: true", "hud: true", "blue"),
        ("", "attach: red", "blue"),
        ("attach: blue", "", "blue"),
    ],
)
def test_what_stands_lower_is_drawn_and_picked_in_front(make, screenshot, red, blue, front):
    (world := make(PAIR % (red, blue))).step()
    assert screenshot(world).getpixel((20, 20)) == {"red": RED, "blue": BLUE}[front]
    assert world.under(20, 20)[0].name == front


def test_a_picture_of_the_whole_ground_stays_underfoot(make):
    world = make("y_sort: true\nentities: [{name: hero, shape: red}, {name: lawn, shape: {size: [100, 80]}}]")
    assert [each.name for each in world.under(8, 8)] == ["hero", "lawn"]


def test_nothing_comes_between_a_leader_and_what_it_carries(make):
    world = make("""
        y_sort: true
        entities:
          - {name: hero, position: [0, 0], shape: red}
          - {name: rival, position: [0, 0], shape: red}
          - {name: hat, position: [0, -20], shape: red, attach: hero}
          - {name: plume, position: [0, 5], shape: red, attach: hat}
    """)
    world.step()
    assert [each.name for each in world.under(8, 8)] == ["rival", "plume", "hat", "hero"]


@pytest.mark.parametrize("width", [10, 1000], ids=["entities", "grids"])
def test_a_walker_goes_over_floors_and_round_trees_and_walls(make, screenshot, width):
    world = forest(make, width)
    for y, tree, wall in [(25, BLUE, YELLOW), (31, RED, RED)]:
        world["hero"].position = (0, y)
        picture = screenshot(world)
        assert [picture.getpixel((x, 33)) for x in (5, 15, 25)] == [RED, tree, wall]
        assert [world.under(x, 33)[0].name == "hero" for x in (5, 15, 25)] == [True, tree == RED, wall == RED]
    assert picture.getpixel((15, 42)) == RED


def test_a_tile_keeps_its_place_when_it_is_changed(make, screenshot):
    world = forest(make, 1000)
    world["hero"].position = (0, 25)
    before = np.asarray(screenshot(world))
    for tile in (*world.under(15, 33), *world.under(5, 33)):
        tile.add(Look())
    assert (np.asarray(screenshot(world)) == before).all()


def test_in_a_tiled_map_tall_tiles_and_objects_stand_and_the_rest_lie_flat(make, screenshot, tmp_path):
    (tmp_path / "map.tmx").write_text("""
        <map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="4" columns="2">
        <image source="sheet.png" width="16" height="16"/></tileset>
        <tileset firstgid="5" name="b" tilewidth="8" tileheight="16" tilecount="2" columns="2">
        <image source="sheet.png" width="16" height="16"/></tileset>
        <layer name="walls" width="4" height="4"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0</data></layer>
        <layer name="all" width="4" height="4"><data encoding="csv">2,2,2,2,2,2,2,2,2,5,2,4,2,2,2,2</data></layer>
        <objectgroup name="things"><object id="1" gid="3" x="16" y="24" width="8" height="8"/></objectgroup></map>""")
    world = make("""
        y_sort: true
        map: {file: map.tmx, solid: walls}
        entities: [{name: hero, shape: {fill: white, size: [24, 10]}}]
    """)
    white = (255, 255, 255)
    for y, colors in [(12, [white, BLUE, BLUE, YELLOW]), (16, [white, white, white, YELLOW])]:
        world["hero"].position = (0, y)
        picture = screenshot(world)
        assert [picture.getpixel((x, 19)) for x in (4, 12, 20, 28)] == colors
