"""Maps from old editors, other machines and programs."""

import json

import pytest
import yaml

from tumble import Move, Solid
from tumble.visuals.sprite import Backdrop, Sprite

SHEET = {"firstgid": 1, "name": "t", "image": "tiles.png", "tilewidth": 16, "tileheight": 16}
ROW = {"type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": [1, 2, 3]}
WALLS = {"prefabs": {"wall": {"hitbox": [8, 8]}}}


def write_json(studio, sheet, *layers):
    sizes = {"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16}
    data = {"version": 1, **sizes, "tilesets": [SHEET | sheet], "layers": layers}
    return studio.write("map.json", json.dumps(data, indent=1)).read_text().split("\n")


def positions(world, who):
    return [tuple(entity.position) for entity in world.tagged(who)]


def test_json_from_tiled_1_1_has_its_tiles_and_their_properties(studio):
    half = {"type": "objectgroup", "objects": [{"width": 16, "height": 8, "properties": {}}]}
    sheet = {
        "tiles": {"0": {"type": "ledge", "objectgroup": half}, "5": {"terrain": [0, 0, 0, -1]}},
        "tileproperties": {"1": {"hot": True}, "2": {"hot": False}},
        "tilepropertytypes": {"1": {"hot": "bool"}, "2": {"hot": "bool"}},
    }
    write_json(studio, sheet, ROW | {"properties": {"depth": "3"}})
    world = studio.load("map: {file: map.json, solid: hot, one_way: ledge}")
    assert positions(world, "hot") == [(16, 0)]
    assert [bool(world.at_point(8, y, "ledge")) for y in (4, 12)] == [True, False]


def test_json_from_tiled_1_1_has_its_objects_properties_and_image_offsets(studio):
    properties = {"speed": 9, "look.tint": "#80ff0000"}
    types = {"speed": "int", "look.tint": "color"}
    things = [{"type": "bat", "properties": properties, "propertytypes": types}]
    sky = {"type": "imagelayer", "image": "tiles.png", "x": 5, "y": 2.5}
    write_json(studio, {}, {"type": "objectgroup", "objects": things}, sky)
    world = studio.load("{map: {file: map.json}, prefabs: {bat: {move: {speed: 1, left: a}}}}")
    assert world.tagged("bat")[0][Move].speed == 9
    assert [entity.position for entity, _ in world.query(Backdrop)] == [(5, 2.5)]


def test_tile_numbers_may_be_written_with_a_point(studio):
    write_json(studio, {}, ROW | {"data": [1.0, 0.0, 3]})
    assert positions(studio.load("map: {file: map.json, solid: Ground}"), "Ground") == [(0, 0), (32, 0)]
    write_json(studio, {}, ROW | {"data": [1.5, 0, 3]})
    assert "not a list of tile numbers" in studio.faults("map: {file: map.json}")[0]


def test_a_property_that_is_text_counts_as_the_truth_or_number_that_it_spells(studio):
    sheet = {"tileproperties": {"0": {"hard": "true"}, "1": {"hard": "false"}, "2": {"hard": "True"}}}
    properties = {"solid": "true", "move.speed": "2.5", "gravity": "false", "tag": "007"}
    write_json(studio, sheet, ROW, {"objects": [{"type": "bat", "width": 4, "height": 4, "properties": properties}]})
    world = studio.load("{map: {file: map.json, solid: hard}, prefabs: {bat: {gravity: 9, move: {left: a}}}}")
    assert positions(world, "hard") == [(0, 0), (32, 0)]
    (bat,) = world.tagged("007")
    world.step(5)
    assert Solid in bat and (bat[Move].speed, bat.position) == (2.5, (0, 0))


@pytest.mark.parametrize(
    ("thing", "message"),
    [({"type": "coyn"}, "Did you mean 'coin'"), ({"width": "wide"}, "width"), ({"gid": 99}, "tile 99")],
)
def test_a_fault_in_json_is_at_the_line_of_its_object(studio, thing, message):
    decoy = {"name": 'a "}{" b', "properties": {"place": "here"}}
    lines = write_json(studio, {}, ROW, {"objects": [decoy, {"id": 7, "properties": {}} | thing]})
    (fault,) = studio.faults("{map: {file: map.json}, prefabs: {coin: {}}}")
    line = [each.strip() for each in lines].index('"id": 7,')
    assert fault.startswith(f"map.json:{line}:5: ") and message in fault


@pytest.mark.parametrize("folder", ["C:/Users/ann/art/", "/home/ann/art/", "..\\..\\art\\"])
def test_a_path_from_the_authors_machine_finds_the_file_beside_the_map(studio, folder):
    image = f'<image source="{folder}tiles.png"/>'
    studio.write("t.tsx", f'<tileset name="t" tilewidth="16" tileheight="16">{image}</tileset>')
    tileset = f'<tileset firstgid="1" source="{folder}t.tsx"/>'
    studio.write("gem.tx", f'<template>{tileset}<object name="gem" gid="2"/></template>')
    art = f'<properties><property name="sprite" type="file" value="{folder}tiles.png"/></properties>'
    things = f'<objectgroup><object template="{folder}gem.tx"/><object type="sign">{art}</object></objectgroup>'
    studio.tmx(f"{studio.layer([[1]])}{things}<imagelayer>{image}</imagelayer>", tileset=tileset)
    world = studio.load("{map: {file: map.tmx}, prefabs: {sign: {}}}")
    assert [sprite.image for _, (sprite,) in world.query(Sprite)] == [str(studio.folder / "tiles.png")] * 2


def test_a_path_in_the_wrong_letter_case_names_the_file_that_is_there(studio):
    studio.tmx('<imagelayer><image source="Tiles.PNG"/></imagelayer>')
    assert "Did you mean 'tiles.png'" in studio.faults()[0]


@pytest.mark.parametrize(
    "rows", ["#..#\n####\n", "..#\n\n##", " #\n#:a\n", "# " * 60 + "#\n##\n", "# " * 60 + "\n##", "é#\n#'"]
)
def test_rows_load_as_pyyaml_writes_them(studio, rows):
    legend = dict.fromkeys("#:aé'", "wall")
    world = studio.load(yaml.safe_dump(WALLS | {"map": {"tile": 1, "legend": legend, "rows": rows}}))
    cells = [(x, y) for y, row in enumerate(rows.split("\n")) for x, symbol in enumerate(row) if symbol in legend]
    assert positions(world, "wall") == cells


def test_a_stray_symbol_in_quoted_rows_is_a_fault_at_its_line(studio):
    level = yaml.safe_dump(WALLS | {"map": {"legend": {"#": "wall"}, "rows": "##\n##\n#x\n"}})
    assert studio.faults(level)[0].startswith("level.yaml:8:6: unknown map symbol 'x'")


@pytest.mark.parametrize("rows", ["'xx\n    xx'", "'xx\n\n    xx\n    xx'", ">\n    xx\n    xx"])
def test_rows_that_yaml_joins_are_a_fault(studio, rows):
    assert "would join" in studio.faults(f"prefabs: {{a: {{}}}}\nmap:\n  legend: {{x: a}}\n  rows: {rows}\n")[0]
