"""Pictures drawn at under half their size."""

import random

import numpy as np
import pytest
from PIL import Image

from tumble.window import shot


@pytest.fixture(params=[True, False], ids=["software", "graphics_card"])
def draw(request, screenshot, monkeypatch):
    monkeypatch.setattr(shot.studio()[2], "specialise", request.param)
    return lambda world, scale=1.0: np.asarray(screenshot(world, scale)).astype(int)


@pytest.mark.parametrize("scale", [0.4, 0.25, 0.13, 0.05])
def test_fine_stripes_stay_an_even_grey_as_they_move(make, draw, tmp_path, scale):
    Image.fromarray(np.tile(np.uint8([0, 255]), (400, 200))).save(tmp_path / "stripes.png")
    sprite = f"{{sprite: stripes.png, position: [-150, -160], velocity: [7, 0], look: {{scale: {scale}}}}}"
    world = make(f"entities: [{sprite}]")
    for _ in range(8):
        world.step()
        # At 0.4 a pixel covers a stripe of each colour and half of another, so it is 40% to 60% white.
        assert abs(draw(world)[35:45, 45:55] - 128).max() <= (28 if scale == 0.4 else 12)


def test_each_pixel_is_the_mean_of_what_it_covers(make, draw, tmp_path):
    noise = Image.frombytes("RGB", (100, 80), random.Random(1).randbytes(24_000))
    noise.save(tmp_path / "noise.png")
    world = make("entities: [{sprite: noise.png, position: [0, 0]}]")
    assert abs(draw(world, 0.2) - np.asarray(noise.reduce(5))).max() <= 2


@pytest.mark.parametrize("scale", [0.4, 0.2, 0.07])
def test_a_shrunken_frame_takes_no_colour_from_its_neighbours(make, draw, tmp_path, scale):
    sheet = Image.new("RGB", (3 * 45, 3 * 45), "red")
    sheet.paste("blue", (45, 45, 90, 90))
    sheet.save(tmp_path / "frames.png")
    sprite = "{image: frames.png, frame_size: [45, 45], frame: 4}"
    picture = draw(
        make(f"entities: [{{sprite: {sprite}, position: [20.3, 9.6], look: {{scale: {scale}, angle: 20}}}}]")
    )
    assert picture[..., 2].max() == 255 and picture[..., 0].max() == 0
