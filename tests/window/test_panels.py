import pytest

from tumble import LevelError

RED, GREEN, BLUE, YELLOW, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 0, 0)


def test_a_panel_keeps_its_corners_and_stretches_the_rest(make, screenshot):
    world = make("""
        pixel_art: true
        entities: [{position: [10, 10], panel: {image: sheet.png, size: [80, 60], border: [8, 8, 0, 0], scale: 2}}]
    """)
    image = screenshot(world)
    spots = [(25, 25), (26, 25), (25, 26), (26, 26), (89, 69), (90, 70)]
    assert [image.getpixel(spot) for spot in spots] == [RED, GREEN, BLUE, YELLOW, YELLOW, BLACK]


def test_a_panel_is_under_the_pointer_until_it_is_taken_away(make):
    world = make(
        "entities: [{name: box, position: [50, 40], anchor: center, panel: {image: sheet.png, size: [40, 20]}}]"
    )
    assert world.under(31, 31) == [world["box"]] and world.under(29, 31) == []
    world.change("box", panel=False)
    assert world.under(50, 40) == []


def test_a_border_must_leave_a_middle(make):
    with pytest.raises(LevelError, match="leaves nothing to stretch, as the image is 16 x 16"):
        make("entities: [{panel: {image: sheet.png, border: 8}}]")
