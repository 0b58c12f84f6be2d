from pathlib import Path

import numpy as np
import pytest

import tumble
from tumble import GameError, LevelError, Light

EXAMPLES = Path(__file__).parents[2] / "docs/examples/looks"


@pytest.fixture
def lit(make, screenshot):
    """A white level in the dark."""
    level = "background: white\ndarkness: {}\nentities: [{}]"
    return lambda *entities, darkness=1: np.asarray(screenshot(make(level.format(darkness, ",".join(entities)))), int)


def test_darkness_dims_the_level_and_not_the_hud(lit):
    picture = lit("{hud: true, shape: red}", "{position: [50, 0], shape: red, layer: {front: true}}", darkness=0.8)
    assert picture[[5, 5, 70], [5, 55, 5]].tolist() == [[255, 0, 0], [51, 0, 0], [51, 51, 51]]


def test_a_light_is_round_and_fades_softly_from_the_centre_of_the_box(lit):
    picture = lit("{position: [40, 30], hitbox: [20, 20], light: 30}")[..., 0]
    row = picture[40, 50:]
    assert row[0] > 250 and not row[30:].any() and (np.diff(row) > -16).all() and (np.diff(row) <= 0).all()
    assert (picture == picture[::-1, ::-1]).all() and (picture[40:70, 50] == row[:30]).all()


def test_coloured_lights_mix_and_leave_black_things_black(lit):
    lights = [f"{{position: [50, 40], light: {{color: {color}}}}}" for color in ("red", "blue")]
    picture = lit(*lights, "{position: [52, 40], shape: black}")
    red, green, blue = picture[40, 50]
    assert red == blue == 255 and green < 160 and not picture[42, 55].any()


def test_a_light_shines_in_from_outside_the_view_and_a_hidden_one_is_out(lit):
    assert lit("{position: [-300, 40], light: 1000}").min() > 150
    assert not lit("{position: [50, 40], light: true, look: {visible: false}}").any()


def test_a_light_follows_the_camera_and_its_zoom(make, screenshot):
    world = make("""
        size: [900, 900]
        background: white
        darkness: 1
        camera: {size: [100, 80], follow: lamp, zoom: 2}
        entities: [{name: lamp, position: [500, 500], light: 10}]
    """)
    assert screenshot(world, 4).getbbox() == pytest.approx((120, 80, 280, 240), abs=5)


def test_darkness_follows_a_var_through_a_rewind(screenshot):
    world = tumble.load(EXAMPLES / "glade.yaml")
    world.step(5)
    night, snapshot, digest = screenshot(world), world.snapshot(), world.digest()
    world["player"][Light].radius = 5
    assert world.digest() != digest
    world.tap("space")
    world.step()
    assert world.darkness == 0 and screenshot(world).getpixel((470, 280)) == (0x8F, 0xA8, 0x77)
    world.restore(snapshot)
    assert world.darkness == 0.85 and screenshot(world) == night


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("darkness: 90", "from 0 to 1"),
        ('darkness: "{nihgt}"\nvars: {night: 1}', "'night'"),
        ('darkness: "{night}"\nvars: {night: soon}', "Give that var a number"),
    ],
)
def test_a_bad_darkness_is_a_fault_at_its_line(make, text, said):
    with pytest.raises(LevelError, match=rf"(?s)level.yaml:1.*{said}"):
        make(text)


def test_what_a_game_draws_shows_until_the_next_tick_and_is_no_part_of_the_state(make, screenshot):
    world = make("darkness: 1")
    digest = world.digest()
    world.draw.line((10, 5), (90, 5), "red")
    world.draw.circle((20, 30), 10, "lime")
    world.draw.rect((40, 20, 20, 20), "blue", width=2)
    world.draw.text("Hi", (10, 50), "yellow", 24)
    picture = screenshot(world)
    colors = [picture.getpixel(at) for at in [(50, 5), (20, 30), (41, 30), (50, 30)]]
    assert colors == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)]
    assert picture.crop((0, 50, 100, 80)).getbbox() and world.digest() == digest
    world.step()
    assert screenshot(world).getbbox() is None


def test_a_system_draws_afresh_in_each_tick(screenshot):
    world = tumble.load(EXAMPLES / "sight.yaml")
    world.step(3)
    snapshot = world.snapshot()
    world.step()
    picture = screenshot(world)
    world.restore(snapshot)
    world.step()
    assert screenshot(world) == picture and picture.getpixel((137, 75))[0] > 200


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda draw: draw.line((0, 0), (1, 1), "rde"), "red"),
        (lambda draw: draw.line(0, 0, 5, 5), "a point"),
        (lambda draw: draw.circle((0, 0), "red"), "circle.center, radius"),
        (lambda draw: draw.rect((0, 0), (5, 5)), "left, top, width, height"),
    ],
)
def test_a_slip_in_drawing_names_its_cure(call, said):
    with pytest.raises(GameError, match=said):
        call(tumble.World().draw)
