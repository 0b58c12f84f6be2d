import textwrap

import pytest
from PIL import Image

import tumble
from tumble.render.scene import Scene, projection_for

LEVEL = """
    pixel_art: true
    size: [400, 300]
    camera: {camera}
    entities:
      - {{name: deck, position: [150.3, 130], sprite: deck.png, solid: true, velocity: {velocity}}}
      - {{name: rider, position: [152.7, 122], sprite: {{image: deck.png, size: [7, 7.6]}}, gravity: 900, body: slide}}
      - {{sprite: {{image: deck.png, size: [3, 3]}}, attach: {{to: deck, offset: [15.3, -3.4]}}}}
"""
CAMERAS = ["{}", "{zoom: 1.5}", "{follow: rider, size: [80, 60]}", "{follow: rider, size: [99, 60], zoom: 3}"]


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("velocity", [[25, 0], [-13, -17]])
def test_a_rider_keeps_its_offset_from_its_platform(tmp_path, camera, velocity):
    Image.new("RGB", (24, 4), "lime").save(tmp_path / "deck.png")
    (tmp_path / "level.yaml").write_text(textwrap.dedent(LEVEL.format(camera=camera, velocity=velocity)))
    world, scene, offsets = tumble.load(tmp_path / "level.yaml"), Scene(), set()
    world.step(10)
    for _ in range(40):
        world.step()
        for alpha in (0.3, 0.55, 1.0):
            deck, *riders = scene.quads(world, projection_for(world, world.view.window_size, alpha))
            offsets.add(tuple((float(rider.x - deck.x), float(rider.y - deck.y)) for rider in riders))
    assert len(offsets) == 1
