import json
import shutil
from pathlib import Path

import pytest

from tumble import Hitbox, Solid
from tumble.gameplay.path import Path as Route
from tumble.visuals.look import Layer


@pytest.fixture(autouse=True)
def project(studio):
    shutil.copytree(Path(__file__).with_name("examples"), studio.folder, dirs_exist_ok=True)
    return studio.folder / "world.ldtk"


def positions(world, who):
    return [tuple(entity.position) for entity in world.tagged(who)]


@pytest.mark.parametrize("choice", ["rock", "Terrain/1", "1"])
def test_an_intgrid_value_is_chosen_by_name_or_number(studio, choice):
    world = studio.load(f"map: {{file: world.ldtk, solid: {choice}}}")
    assert positions(world, choice) == [(0, 32), (16, 32)]
    assert Solid in world.at_point(8, 40)[0] and not world.at_point(40, 40)


def test_an_intgrid_layers_name_means_its_values_and_not_its_tiles(studio):
    world = studio.load("map: {file: world.ldtk, solid: Terrain, one_way: Sharp}")
    assert positions(world, "Terrain") == [(x, 32) for x in (0, 16, 32, 48)]
    assert positions(world, "Sharp") == [(0, 16)]


def test_an_entity_is_placed_by_its_pivot_and_its_fields_override_its_prefab(studio):
    (lift,) = studio.load((studio.folder / "shore.yaml").read_text()).tagged("lift")
    assert (lift.position, lift[Hitbox].size) == ((16, 12), (16, 4))
    assert (lift[Route].points, lift[Route].speed) == (((32, 0),), 30)


@pytest.mark.parametrize("level", ["Deep", 1])
def test_a_level_may_be_in_a_file_of_its_own(studio, screenshot, level):
    world = studio.load(f"map: {{file: world.ldtk, level: {level}}}")
    assert "deep.ldtkl" in [path.name for path in world.level.files]
    assert [screenshot(world).getpixel((8, y)) for y in (8, 40)] == [(64, 96, 240), (128, 96, 64)]


def test_an_unknown_level_is_a_fault(studio):
    assert "Did you mean 'Shore'" in studio.faults("map: {file: world.ldtk, level: Shor}")[0]


def test_worlds_parallax_and_background_images_are_read(studio, project, screenshot):
    data = json.loads(project.read_text())
    data["defs"]["layers"][0]["parallaxFactorX"] = 0.25
    framing = {"topLeftPx": [32, 0], "scale": [4, 1], "cropRect": [8, 0, 8, 8]}
    data["levels"][0] |= {"bgRelPath": "hero.png", "bgPos": "Cover", "__bgPos": framing}
    project.write_text(json.dumps(data | {"levels": [], "worlds": [{"levels": data["levels"]}]}))
    world = studio.load("map: {file: world.ldtk, solid: rock}")
    assert world.tagged("rock")[0][Layer].parallax == (0.75, 1)
    assert [screenshot(world).getpixel((x, 4)) for x in (28, 60)] == [(32, 48, 64), (64, 224, 64)]


def test_every_level_of_the_sample_with_separate_files_draws(studio, samples, screenshot):
    for number in range(3):
        world = studio.load(f"map: {{file: '{samples}/ldtk/SeparateLevelFiles.ldtk', level: {number}}}")
        colours = {colour for _, colour in screenshot(world).getcolors()}
        assert world.level.background[:3] in colours and (0, 0, 0) in colours


def test_the_sample_whose_tileset_is_an_aseprite_file_draws(studio, samples, screenshot):
    world = studio.load(f"{{map: {{file: '{samples}/ldtk/WorldMap_Free_layout.ldtk'}}, pixel_art: true}}")
    assert len(screenshot(world).getcolors(1 << 20)) > 10
