"""Which clip shows, and for how long."""

import pytest

from tumble import Animation

SWING = [1, 2, 2, 3, 3, 3, 3, 3]


@pytest.fixture
def fighter(folder):
    def load(then):
        folder.sheet()
        clips = f"{{idle: [0], swing: {{frames: [1, 2, 3], every: 2 ticks, then: {then}}}}}"
        keys = f"{{name: p, sprite: {{image: hero.png, frame_size: [8, 8]}}, animation: {{clips: {clips}}}}}"
        return folder.load(keys, more="rules: [{when: {press: x}, do: {change: {p: {animation: {play: swing}}}}}]")

    return load


@pytest.mark.parametrize(("then", "frames"), [("hold", SWING), ("resume", [1, 2, 2, 3, 3, 0, 0, 0])])
def test_a_clip_plays_each_time_that_it_is_asked_for(fighter, shown, then, frames):
    world = fighter(then)
    for _ in range(3):
        world.tap("x")
        assert shown(world, world["p"], 8) == frames


def test_a_held_clip_stays_on_its_last_frame_while_it_is_asked_for_in_every_tick(fighter, shown):
    world, frames = fighter("hold"), []
    for _ in range(20):
        world["p"][Animation].play = "swing"
        frames += shown(world, world["p"], 1)
    assert frames == SWING + [3] * 12


def test_a_held_clip_stays_on_its_last_frame_when_another_field_changes(fighter, shown):
    world = fighter("hold")
    world.tap("x"), world.step(20)
    world.change("p", animation={"face": "left"}, sprite={"offset": (1, 1)})
    assert shown(world, world["p"], 3) == [3] * 3


def test_tags_are_chosen_in_any_letter_case(folder, shown):
    folder.sheet(tags=[("Idle", 0, 0), ("RUN", 1, 2), ("Wave", 3, 3)])
    world = folder.load("{name: p, sprite: hero.json, velocity: [60, 0]}")
    assert set(shown(world, world["p"], 12)) == {1, 2}
    world["p"].velocity = (0, 0)
    assert shown(world, world["p"], 1) == [0]
    world.change("p", animation={"play": "wave"})
    assert shown(world, world["p"], 1) == [3]


@pytest.mark.parametrize(("every", "frames"), [(0.025, 400), (0.01, 1000), (0.08, 125), (0.1, 100), (0, 600)])
def test_frames_keep_their_exact_pace(folder, shown, every, frames):
    folder.sheet(frames=1024)
    keys = f"sprite: {{image: hero.png, frame_size: [1, 8]}}, animation: {{frames: 8000, every: {every}}}"
    world = folder.load(f"{{name: p, {keys}}}")
    assert shown(world, world["p"], 3000)[599::600] == [frames * n for n in range(1, 6)]
