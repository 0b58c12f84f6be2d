import json
import shutil
from pathlib import Path

import pytest

from tumble.visuals.animation import Animation
from tumble.visuals.sprite import Sprite

HERO = "entities: [{name: hero, sprite: hero.json}]"


@pytest.fixture
def sheet(studio):
    """Changes the example sheet, whose four frames last 0.1, 0.2, 0.3 and 0.4 seconds."""
    shutil.copytree(Path(__file__).with_name("examples"), studio.folder, dirs_exist_ok=True)

    def change(name="hero.json", frames=list, **meta):
        data = json.loads((studio.folder / "hero.json").read_text())
        studio.write(name, json.dumps({"frames": frames(data["frames"]), "meta": data["meta"] | meta}))

    return change


@pytest.mark.parametrize("form", [list, lambda frames: {f"{9 - n}": f for n, f in enumerate(frames)}])
def test_each_frame_shows_for_its_own_time(studio, sheet, form):
    sheet(frames=form, frameTags=[])
    world, shown = studio.load(HERO), []
    for _ in range(60):
        world.step()
        shown.append(world["hero"][Sprite].frame)
    assert [shown.count(frame) for frame in range(4)] == [6, 12, 18, 24]


@pytest.mark.parametrize(
    ("direction", "repeat", "frames"),
    [
        ("forward", None, (1, 2, 3)),
        ("reverse", None, (3, 2, 1)),
        ("pingpong", None, (1, 2, 3, 2)),
        ("pingpong_reverse", None, (3, 2, 1, 2)),
        ("forward", "2", (1, 2, 3, 1, 2, 3)),
        ("pingpong", "1", (1, 2, 3)),
        ("pingpong", "3", (1, 2, 3, 2, 1, 2, 3)),
    ],
)
def test_a_tag_is_a_clip(studio, sheet, direction, repeat, frames):
    tag = {"name": "spin", "from": 1, "to": 3, "direction": direction}
    sheet(frameTags=[tag | ({"repeat": repeat} if repeat else {})])
    clip = studio.load(HERO)["hero"][Animation].clips["spin"]
    assert (clip.frames, clip.then) == (frames, "hold" if repeat else "loop")


def test_a_trimmed_frame_is_drawn_where_it_was(studio, sheet, screenshot):
    picture = screenshot(studio.load(HERO + "\nbackground: black\nsize: [16, 16]"))
    assert picture.getbbox() == (2, 4, 10, 12)


def test_the_level_has_the_last_word(studio, sheet):
    sheet("other.json", frameTags=[{"name": "idle", "from": 2, "to": 3}])
    world = studio.load("""
        prefabs: {hero: {sprite: hero.json}}
        entities:
          - {name: still, sprite: {image: hero.json, frame: 2}}
          - {name: once, sprite: hero.json, animation: {play: run, clips: {run: {then: destroy}}}}
          - {name: swapped, use: hero, sprite: other.json}
    """)
    assert Animation not in world["still"]
    assert {name: clip.frames for name, clip in world["swapped"][Animation].clips.items()} == {"idle": (2, 3)}
    once = world["once"]
    world.step(80)
    assert not once.alive


@pytest.mark.parametrize(
    ("meta", "message"),
    [
        ({"image": "gone.png"}, "there is no file"),
        ({"frameTags": [{"name": "a", "from": 2, "to": 4}]}, "frames that the sheet lacks"),
        ({"frameTags": [{"name": "a", "from": 0, "to": 3, "repeat": "999999999"}]}, "10,000 frames"),
        ({"frames": lambda frames: [{"frame": {"x": 30, "w": 8, "h": 8}}]}, "outside hero.png"),
    ],
)
def test_a_bad_sheet_is_a_fault(studio, sheet, meta, message):
    sheet(**meta)
    (fault,) = studio.faults(HERO)
    assert fault.startswith("hero.json") and message in fault
