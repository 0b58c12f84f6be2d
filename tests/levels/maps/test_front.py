import pytest
from PIL import Image

RED = (255, 0, 0)


def roofed(studio, keys):
    studio.tmx(studio.layer([[1]], "Roof"), (1, 1))
    square = f"{{name: square, shape: {{size: [16, 16], fill: red}}, {keys}}}"
    return studio.load(f"{{pixel_art: true, map: {{file: map.tmx, front: Roof}}, entities: [{square}]}}")


@pytest.mark.parametrize(
    ("keys", "covered"),
    [
        ("layer: 1", True),
        ("layer: 2147483647", True),
        ("layer: {front: true, order: -2147483647}", True),
        ("layer: {front: true, order: 1}", False),
        ("hud: true, layer: -2147483647", False),
        ("hud: true, layer: {front: true, order: 2147483647}", False),
    ],
)
def test_a_front_layer_covers_the_level_whatever_its_layers_and_not_the_hud(studio, screenshot, keys, covered):
    world, roof = roofed(studio, keys), Image.open(studio.folder / "tiles.png").getpixel((8, 8))
    assert screenshot(world).getpixel((8, 8)) == (roof if covered else RED)
    assert [entity.name for entity in world.under(8, 8)] == ([None, "square"] if covered else ["square", None])


def test_a_level_with_a_front_layer_has_the_digest_that_it_had_in_0_1_0(studio):
    assert roofed(studio, "layer: 1").digest() == "04d8670e7f025ba6"
