"""Atlases in JSON and XML, and sheets from Python."""

import random

import numpy as np
import pytest

import tumble
from tumble import Animation, GameError, Sprite

ART = np.random.default_rng(0).integers(1, 256, (4, 6, 3), np.uint8)
"""Six wide and four high, and like no turn or flip of itself."""
FRAMES = {
    "coin.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
    "walk_10.png": {"frame": {"x": 2, "y": 0, "w": 6, "h": 4}},
    "walk_2.png": {
        "frame": {"x": 8, "y": 0, "w": 6, "h": 4},
        "rotated": True,
        "spriteSourceSize": {"x": 1, "y": 3, "w": 6, "h": 4},
        "sourceSize": {"w": 10, "h": 8},
    },
}
XML = """<TextureAtlas imagePath="sheet.png">
  <SubTexture name="coin.png" x="0" y="0" width="2" height="2"/>
  <SubTexture name="walk_10.png" x="2" y="0" width="6" height="4"/>
  <SubTexture name="walk_2.png" x="8" y="0" width="4" height="6" rotated="true"
    frameX="-1" frameY="-3" frameWidth="10" frameHeight="8"/>
</TextureAtlas>"""


@pytest.fixture(params=["hash", "array", "xml"])
def atlas(request, folder):
    pixels = np.full((6, 12, 3), 255, np.uint8)
    pixels[:4, 2:8], pixels[:, 8:] = ART, np.rot90(ART, -1)
    folder.write("atlas.png", pixels)
    if request.param == "xml":
        return folder.write("atlas.xml", XML).name
    frames = FRAMES if request.param == "hash" else [{"filename": name} | f for name, f in FRAMES.items()]
    return folder.write("atlas.json", {"frames": frames, "meta": {"image": "atlas.png"}}).name


def size(world, name="p"):
    return tuple((world.center(name) - world[name].position) * 2)


def test_a_frame_has_its_own_size(folder, atlas):
    floor = "{position: [0, 20], hitbox: [32, 8], solid: true}"
    world = folder.load(f"{{name: p, sprite: {atlas}, gravity: 900, body: slide}}", floor)
    world.step(30)
    assert world["p"].position.y == 18


@pytest.mark.parametrize("scenery", [False, True])
@pytest.mark.parametrize("flip", [False, True])
def test_a_rotated_and_trimmed_frame_is_drawn_as_it_was_painted(folder, atlas, screenshot, scenery, flip):
    keys = f"{{sprite: {{image: {atlas}, frame: walk_2}}, look: {{flip_x: {flip}}}}}"
    rows = ", ".join(["o" * 70] * 70)
    more = f"size: [32, 32]\nprefabs: {{o: {keys}}}\nmap: {{tile: 40, legend: {{o: o}}, rows: [{rows}]}}"
    picture = screenshot(folder.load(more=more) if scenery else folder.load(keys))
    assert picture.getbbox() == ((3, 3, 9, 7) if flip else (1, 3, 7, 7))
    assert (np.asarray(picture.crop(picture.getbbox())) == (ART[:, ::-1] if flip else ART)).all()


def test_a_frame_is_chosen_by_name_in_a_level_a_rule_a_var_and_python(folder, atlas):
    rules = "rules: [{when: {press: x}, do: {change: {p: {sprite: {frame: walk_2.png}}}}}]\nvars: {item: coin}"
    bound = f"{{name: q, sprite: {{image: {atlas}, frame: '{{item}}'}}}}"
    world = folder.load(f"{{name: p, sprite: {{image: {atlas}, frame: walk_10}}}}", bound, more=rules)
    assert (size(world), size(world, "q")) == ((6, 4), (2, 2))
    world.tap("x"), world.step()
    world.vars["item"] = "walk_10"
    assert (size(world), size(world, "q")) == ((10, 8), (6, 4))
    world["p"][Sprite].frame = "coin"
    assert (world["p"][Sprite].frame, size(world)) == (0, (2, 2))
    with pytest.raises(GameError, match="Did you mean 'coin'"):
        world["p"][Sprite].frame = "con"


@pytest.mark.parametrize("frames", ["[walk_2, walk_10.png]", "walk", "[2, walk_10]"])
def test_an_animation_names_its_frames_and_takes_their_sizes(folder, atlas, frames):
    world = folder.load(f"{{name: p, sprite: {atlas}, animation: {{frames: {frames}, every: 2 ticks}}}}")
    assert [(world.step(), size(world))[1] for _ in range(4)] == [(10, 8), (6, 4), (6, 4), (10, 8)]


def test_a_name_that_the_sheet_lacks_is_a_fault(folder, atlas):
    assert "Did you mean 'coin'" in folder.fault(f"{{sprite: {{image: {atlas}, frame: con}}}}")
    assert "Did you mean 'coin'" in folder.fault(f"{{sprite: {atlas}, animation: {{clips: {{spin: [con]}}}}}}")
    assert "have no names" in folder.fault("{sprite: {image: atlas.png, frame: coin}}")


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"animation": {"play": "run"}},
        {"animation": {"every": 0.1, "then": "hold", "play": "run"}},
        {"animation": {"clips": {"idle": {"every": 0.2}, "wave": [3, 2]}}},
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_plays_from_python_as_it_does_in_a_level(folder, shown, keys, order):
    folder.sheet(tags=[("idle", 0, 1), ("run", 2, 3)])
    keys = dict([("sprite", "hero.json"), *keys.items()][::order])
    level, python = folder.load(str({"name": "p"} | keys)), folder.load()
    python.spawn(name="p", **keys)
    frames = shown(level, level["p"], 30)
    assert len(set(frames)) == 2 and shown(python, python["p"], 30) == frames
    assert python["p"][Animation].clips.items() == level["p"][Animation].clips.items()


def test_python_can_keep_a_sheet_still(folder):
    folder.sheet()
    world = folder.load()
    assert Animation in world.spawn(Sprite("hero.json"))
    assert Animation not in world.spawn(sprite={"image": "hero.json", "frame": 0})
    assert Animation not in world.spawn(sprite="hero.json", animation=False)


def test_python_changes_a_still_sprite_to_a_sheet_as_a_rule_does(folder, shown):
    folder.sheet(tags=[("idle", 0, 1), ("run", 2, 3)])
    folder.write("grave.png", np.zeros((5, 5, 3), np.uint8))
    world = folder.load()
    plays, still, named, runs = (world.spawn(sprite="grave.png") for _ in range(4))
    world.change(plays, sprite="hero.json")
    world.change(still, sprite="hero.json", animation=False)
    world.change(named, sprite={"image": "hero.json", "frame": 2})
    world.change(runs, animation={"play": "run"}, sprite="hero.json")
    assert [{*shown(world, each, 60)} for each in (plays, still, named, runs)] == [{0, 1}, {0}, {2}, {2, 3}]


def test_a_sprite_can_change_to_another_sheet_and_to_a_plain_image(folder, shown):
    folder.sheet(tags=[("run", 2, 3)]), folder.sheet("ghost", tags=[("float", 1, 1)], frames=2)
    folder.write("grave.png", np.zeros((5, 5, 3), np.uint8))
    world = folder.load("{name: p, sprite: hero.json, animation: {play: run}}")
    world.step()
    world.change("p", sprite="ghost.json")
    assert shown(world, world["p"], 4) == [1] * 4
    world.change("p", sprite="grave.png")
    assert (size(world), Animation in world["p"]) == ((5, 5), False)


def test_a_rule_can_change_the_sheet_and_play_one_of_its_clips(folder, shown):
    folder.sheet(tags=[("run", 2, 3)]), folder.sheet("ghost", tags=[("idle", 0, 0), ("float", 1, 1)], frames=2)
    rule = "{when: {press: x}, do: {change: {p: {animation: {play: float}, sprite: ghost.json}}}}"
    world = folder.load("{name: p, sprite: hero.json}", more=f"rules: [{rule}]")
    assert shown(world, world["p"], 1) == [2]
    world.tap("x")
    assert shown(world, world["p"], 4) == [1] * 4


def test_a_clip_that_the_sheet_lacks_is_refused_and_changes_nothing(folder):
    folder.sheet(tags=[("run", 2, 3)])
    assert "Did you mean 'run'" in folder.fault("{sprite: hero.json, animation: {play: rnu}}")
    assert "Did you mean 'run'" in folder.fault("{sprite: hero.json, animation: {clips: {rnu: {then: hold}}}}")
    world = folder.load("{name: p, sprite: hero.json}")
    with pytest.raises(GameError, match="Did you mean 'run'"):
        world.change("p", animation={"play": "rnu"})
    assert world["p"][Animation].play is None


@pytest.mark.parametrize("written", ["C:\\art\\hero.png", "/Users/ann/art/hero.png", "../../Desktop/hero.png"])
def test_an_image_named_by_its_path_on_another_machine_is_found_beside_the_sheet(folder, written):
    folder.sheet(image=written)
    assert folder.path / "hero.png" in folder.load("{sprite: hero.json}").level.files


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<map/>", "atlas.xml:1: a sheet starts with <TextureAtlas>"),
        (XML.replace('x="2"', 'x="nan"'), "atlas.xml:3: a SubTexture's x must be a number"),
        (XML[:-3], "atlas.xml:6: this is not XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + XML, "cannot declare XML entities"),
        ("<TextureAtlas/>", "from 1 to 10,000 frames"),
        (XML.replace('x="2"', 'x="20"'), "frame 1 lies outside atlas.png"),
    ],
)
def test_a_bad_xml_sheet_is_a_fault(folder, text, message):
    folder.write("atlas.png", np.zeros((6, 12, 3), np.uint8)), folder.write("atlas.xml", text)
    assert message in folder.fault("{sprite: atlas.xml}")


def test_a_damaged_sheet_loads_or_is_an_error_that_names_it(folder, atlas):
    sound, rng, world = (folder.path / atlas).read_bytes(), random.Random(2), tumble.World()
    for number in range(150):
        data, at = bytearray(sound), rng.randrange(len(sound))
        data[at : at + rng.randrange(4)] = rng.choice([b"", b"0", b"-", b"9e99", b'"', b"\xff", b"\\ud800", b"\\u0000"])
        try:
            world.spawn(sprite=folder.write(f"{number}-{atlas}", bytes(data).replace(b"sheet.png", b"atlas.png")))
        except GameError as error:
            assert f"{number}-{atlas}" in str(error)
    assert 0 < len(world.entities()) < 150
