import numpy as np
import pytest
from PIL import Image, ImageFont

from tumble import GameError, Text
from tumble.render.scene import Scene, projection_for

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def where(image, color):
    """The box around the pixels of this colour."""
    return Image.fromarray((np.asarray(image) == color).all(axis=2)).getbbox()


def quarters(image, x=10, y=10):
    return [image.getpixel((x + across, y + down)) for down in (4, 12) for across in (4, 12)]


@pytest.fixture
def draw(make, screenshot):
    return lambda *entities: screenshot(make(f"entities: [{', '.join(entities)}]"))


@pytest.mark.parametrize(
    ("fields", "box"),
    [
        ("shape: {fill: red, size: [20, 10]}", (30, 20, 50, 30)),
        ("shape: red, hitbox: {size: [20, 10], offset: [1, 2]}", (31, 22, 51, 32)),
        ("shape: {fill: red, size: [20, 10], offset: [1, 2]}, hitbox: [4, 4]", (31, 22, 51, 32)),
        ("shape: red, hitbox: [20, 10], anchor: center", (20, 15, 40, 25)),
        ("shape: red, hitbox: [20, 10], look: {scale: 2}", (20, 15, 60, 35)),
        ("shape: red, hitbox: [20, 10], look: {angle: 90}", (35, 15, 45, 35)),
        ("shape: red, hitbox: [20, 10], look: {visible: false}", None),
        ("shape: white, hitbox: [20, 10], look: {tint: red}", (30, 20, 50, 30)),
        ("shape: {fill: red, outline: blue, outline_width: 2}, hitbox: [20, 10]", (32, 22, 48, 28)),
        ("bar: {value: 1, max: 4, size: [40, 8], fill: red}", (30, 20, 40, 28)),
    ],
)
def test_a_shape_covers_exactly_its_pixels(draw, fields, box):
    assert where(draw(f"{{position: [30, 20], {fields}}}"), RED) == box


def test_a_circle_is_round_and_smooth(draw):
    reds = np.asarray(draw("{position: [20, 10], hitbox: {radius: 25}, shape: red}"))[..., 0]
    assert reds.sum() / 255 == pytest.approx(np.pi * 25**2, rel=0.005)
    assert reds[12, 22] == 0 and len(np.unique(reds)) > 10


@pytest.mark.parametrize(("slope", "corner"), [("up", 3), ("down", 2), ("ceiling_up", 0), ("ceiling_down", 1)])
def test_a_slope_fills_its_half(draw, slope, corner):
    seen = quarters(draw(f"{{position: [10, 10], hitbox: {{size: [16, 16], slope: {slope}}}, shape: red}}"))
    assert (seen[corner], seen[3 - corner]) == (RED, BLACK)


@pytest.mark.parametrize(
    ("look", "colors"),
    [
        ("{}", [RED, GREEN, BLUE, YELLOW]),
        ("{flip_x: true}", [GREEN, RED, YELLOW, BLUE]),
        ("{flip_y: true}", [BLUE, YELLOW, RED, GREEN]),
        ("{angle: 90}", [BLUE, RED, YELLOW, GREEN]),
        ("{opacity: 0.2}", [(51, 0, 0), (0, 51, 0), (0, 0, 51), (51, 51, 0)]),
    ],
)
def test_a_look_flips_turns_and_fades_a_sprite(draw, look, colors):
    assert quarters(draw(f"{{position: [10, 10], sprite: sheet.png, look: {look}}}")) == colors


def test_frames_come_from_a_grid_or_a_list(draw):
    image = draw(
        "{sprite: {image: sheet.png, frame_size: [8, 8], frame: 2, size: [24, 24]}}",
        "{position: [40, 0], sprite: {image: sheet.png, frame_size: [16, 16], frames: [[8, 0, 8, 4, 2, 3]]}}",
    )
    assert (where(image, BLUE), where(image, GREEN)) == ((0, 0, 24, 24), (42, 3, 50, 7))


def test_the_order_is_hud_then_layer_then_id(make, screenshot):
    world = make("entities: [{name: gone}, {hitbox: [30, 9], shape: red}, {backdrop: sheet.png}]")
    world.destroy(world["gone"])
    world.step()
    world.spawn(hitbox=[20, 9], shape="white")  # A later id, in an earlier row.
    world.spawn(hitbox=[5, 9], shape="cyan", hud=True, layer=-5)
    world.spawn(hitbox=[10, 9], shape="magenta", layer=1)
    world.spawn(hitbox=[99, 9], shape="gray", layer=-1)
    image = screenshot(world)
    expected = [(0, 255, 255), (255, 0, 255), WHITE, RED, GREEN]
    assert [image.getpixel((x, 2)) for x in (2, 7, 15, 25, 44)] == expected


def test_the_camera_zooms_the_level_and_not_the_hud(make, screenshot):
    world = make("""
        size: [1000, 40]
        camera: {follow: hero, size: [100, 80], zoom: 2}
        entities:
          - {name: hero, position: [520, 0], hitbox: [10, 5], shape: red}
          - {position: [260, 10], hitbox: [10, 5], shape: lime, layer: {parallax: 0.5}}
          - {position: [5, 60], hitbox: [10, 5], shape: blue, hud: true}
    """)
    image = screenshot(world)
    assert [where(image, c) for c in (RED, GREEN, BLUE)] == [(40, 0, 60, 10), (20, 20, 40, 30), (5, 60, 15, 65)]


def test_motion_is_interpolated_but_a_teleport_is_not(make, screenshot):
    world = make("entities: [{name: box, velocity: [600, 0], hitbox: [5, 5], shape: red}]")
    world.step()
    assert where(screenshot(world, alpha=0.4), RED)[0] == 4
    world["box"].position = (70, 0)
    assert where(screenshot(world, alpha=0.4), RED)[0] == 70


def test_a_backdrop_scrolls_and_leaves_no_gap(make, screenshot):
    world = make("entities: [{backdrop: {image: sheet.png, scroll: [-60, 0], repeat: x}}]")
    world.step(1000)
    image = screenshot(world)
    assert [image.getpixel((x, 2)) for x in (0, 8, 96)] == [GREEN, RED, GREEN]
    assert where(screenshot(world, 1.5), BLACK) == (0, 24, 150, 120)


def test_a_flash_a_shake_and_particles_pass(make, screenshot):
    world = make("entities: [{name: box, position: [10, 10], sprite: sheet.png}]")
    calm = screenshot(world)
    world.flash(world["box"], "white", 0.2)
    world.shake(by=[6, 4], each_way="2 ticks", times=1)
    world.burst((70, 50), color="red", speed=0, size=10, end_size=10, life=0.3)
    world.step(2)
    image = screenshot(world)
    assert where(image, WHITE) == (16, 14, 32, 30) and image.getpixel((76, 54)) == RED
    world.step(20)
    assert screenshot(world) == calm


def test_a_fade_darkens_everything(make, screenshot):
    world = make("background: white")
    world.restart(fade="10 ticks")
    world.step(5)
    assert screenshot(world).getpixel((5, 5))[0] in (127, 128)


def test_text_is_aligned_and_follows_its_var(make, screenshot):
    world = make("""
        vars: {n: 1}
        entities: [{name: label, position: [50, 10], text: {text: "{n}", align: right}}]
    """)
    short = screenshot(world).getbbox()
    world.vars["n"] = 111
    longer = screenshot(world).getbbox()
    assert longer[0] < short[0] - 15 and longer[2] == short[2] <= 50
    world["label"][Text].align = "left"
    assert screenshot(world).getbbox()[0] >= 50


def test_text_has_accents_and_shows_on_any_background(make, screenshot):
    plain, composed, combined = (
        screenshot(make(f"background: white\nentities: [{{text: {{text: {text}, size: 40}}}}]"))
        for text in ("E", "\u00c9", "E\u0301")
    )
    assert composed == combined and where(composed, BLACK)[1] < where(plain, BLACK)[1]


def test_a_game_can_bring_its_own_font(make, screenshot, tmp_path):
    (tmp_path / "own.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    by_level = screenshot(make("font: own.ttf\nentities: [{text: Hello}]"))
    assert by_level == screenshot(make("entities: [{text: {text: Hello, font: own.ttf}}]"))
    assert by_level != screenshot(make("entities: [{text: Hello}]"))
    world = make("font: own.ttf\nentities: [{text: Hello}]")
    (tmp_path / "own.ttf").write_text("not a font")
    with pytest.raises(GameError, match=r"own\.ttf is not a font"):
        screenshot(world)


def test_a_changed_image_shows_when_the_level_is_read_again(draw, tmp_path):
    assert quarters(draw("{sprite: sheet.png}"), 0, 0)[0] == RED
    Image.new("RGB", (17, 17), WHITE).save(tmp_path / "sheet.png")
    assert quarters(draw("{sprite: sheet.png}"), 0, 0)[0] == WHITE


def test_images_on_several_atlas_pages_keep_their_order(draw, tmp_path):
    Image.new("RGB", (2100, 12), WHITE).save(tmp_path / "wide.png")
    image = draw("{sprite: sheet.png}", "{sprite: wide.png}", "{position: [40, 0], sprite: sheet.png}")
    assert quarters(image, 0, 0) == [WHITE, WHITE, BLUE, YELLOW] and image.getpixel((42, 2)) == RED


def test_what_is_off_screen_makes_no_quads(make):
    world = make("prefabs: {dot: {sprite: sheet.png}}\nentities: [{text: far, position: [900, 0]}]")
    world.spawn_many("dot", [(x, 0) for x in range(-10_000, 10_000, 50)] + [(np.nan, 0), (1e300, 0)])
    assert len(Scene().quads(world, projection_for(world, (100, 80)))) in (2, 3)


def test_drawing_leaves_the_world_as_it_was(make, screenshot):
    world = make("entities: [{sprite: sheet.png, velocity: [9, 0], particles: true, text: hi, bar: true}]")
    world.step(5)
    before = world.digest()
    screenshot(world, alpha=0.5)
    assert world.digest() == before


def test_a_system_can_colour_text_by_name(make, screenshot):
    world = make("entities: [{name: label, text: {text: H, size: 40}}]")
    world["label"][Text].color = "red"
    assert where(screenshot(world), RED)


@pytest.mark.parametrize(
    "fields",
    [
        "shape: {fill: red, size: [950, 20]}",
        "shape: red, hitbox: {size: [20, 20], offset: [910, 0]}",
        "sprite: {image: sheet.png, offset: [910, 0]}",
        "shape: {fill: red, radius: 5}, look: {scale: 200}",
    ],
)
def test_what_reaches_the_screen_from_far_away_is_drawn(draw, fields):
    assert where(draw(f"{{position: [-900, 0], {fields}}}"), RED)
