"""Animation, tweens, particles and the camera, with no window."""

import pytest
from PIL import Image
from pytest import approx

from tumble import Look, Sprite
from tumble.visuals.camera import Shake


@pytest.fixture
def sprite(tmp_path):
    Image.new("RGBA", (64, 8)).save(tmp_path / "sheet.png")
    return {"image": tmp_path / "sheet.png", "frame_size": (8, 8)}


def frames(world, entity, ticks):
    return [(world.step(), entity[Sprite].frame if entity.alive else None)[1] for _ in range(ticks)]


@pytest.mark.parametrize(("then", "after"), [("loop", 0), ("hold", 2), ("destroy", None)])
def test_an_animation_shows_each_frame_for_its_time(world, sprite, then, after):
    entity = world.spawn(sprite=sprite, animation={"frames": 3, "every": "2 ticks", "then": then})
    assert frames(world, entity, 6) == [0, 1, 1, 2, 2, after]


def test_clips_and_facing_follow_how_the_entity_moves(world, sprite):
    world.spawn(position=(-500, 8), hitbox=(1000, 8), solid=True)
    clips = {name: {"frames": [frame]} for frame, name in enumerate(("idle", "run", "jump", "fall"))}
    hero = world.spawn(sprite=sprite, animation={"clips": clips, "face": "right"}, gravity=900, body="slide")
    seen = frames(world, hero, 1)
    for velocity in ((-50, 0), (0, -200), (0, 10)):
        hero.velocity = velocity
        seen += frames(world, hero, 1)
    assert seen == [0, 1, 2, 3]
    assert hero[Look].flip_x


@pytest.mark.parametrize("ease", ["linear", "in", "out", "in_out", "back", "bounce"])
def test_a_tween_ends_exactly_at_its_target_and_reverses_to_its_start(world, ease):
    tween = {"duration": "10 ticks", "move": (30, 0), "scale": 2, "tint": "red", "ease": ease, "then": "reverse"}
    entity = world.spawn(tween=tween)
    world.step(10)
    assert (entity.position.x, *entity[Look].scale, *entity[Look].tint) == approx((30, 2, 2, 255, 0, 0, 255))
    world.step(10)
    assert (entity.position.x, *entity[Look].scale, *entity[Look].tint) == approx((0, 1, 1, 255, 255, 255, 255))


def test_a_tween_can_end_its_entity(world):
    entity = world.spawn(tween={"duration": "4 ticks", "opacity": 0, "ease": "linear", "then": "destroy"})
    world.step(3)
    assert entity[Look].opacity == 0.25
    world.step()
    assert not entity.alive


def test_effects_take_nothing_from_the_world_s_random_numbers(world):
    state = world.random.getstate()
    world.spawn(particles={"count": 120})
    world.burst((0, 0), count=50), world.shake(), world.play(beep=440)
    world.step(30)
    assert len(world.particles.recent) == 110
    assert world.random.getstate() == state


def test_a_shake_goes_out_and_back_and_stops():
    shake = Shake((10, 10), 0.03, 3)
    assert [shake.offset(t)[0] for t in (0, 0.015, 0.03, 0.06, 0.15, 0.2)] == approx([0, 5, 10, 0, 10, 0])


def test_the_camera_follows_outside_its_dead_zone_and_within_its_bounds(play):
    world = play("""
        size: [1000, 100]
        camera: {follow: hero, size: [400, 200], zoom: 2, dead_zone: [40, 40]}
        entities: [{name: hero, position: [500, 50]}]
    """)
    corners = []
    for x in (515, 560, 2000):
        world["hero"].position.x = x
        world.step(200)
        corners.append(world.view.corner[0])
    assert corners == approx([400, 440, 800])
    assert world.view.to_level(200, 100) == approx((900, 50))


def test_clips_named_for_ways_follow_the_way_it_last_moved(world, sprite):
    clips = {"down": [0, 1], "up": [2, 3], "left": [4, 5], "right": [6], "idle_right": [7]}
    clips = {name: {"frames": numbers, "every": "1 tick"} for name, numbers in clips.items()}
    hero = world.spawn(sprite=sprite, animation={"clips": clips}, velocity=(0, 0))
    seen = []
    for velocity in ((0, 0), (1, -9), (0, 0), (-9, 9), (9, 0), (0, 0), (0, 9)):
        hero.velocity = velocity
        seen.append(frames(world, hero, 2))
    assert seen == [[0, 0], [2, 3], [2, 2], [4, 5], [6, 6], [7, 7], [0, 1]]
