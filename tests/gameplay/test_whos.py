"""Calls that take an entity or a name, and things that follow another."""

import pytest

from tumble import Attach, Health, Look, Shape


@pytest.fixture
def world(play):
    return play("""
        prefabs: {bug: {hitbox: [10, 10], health: 2, shape: {fill: red}}}
        entities: [{use: bug}, {use: bug, position: [5, 0]}, {use: bug, name: far, position: [100, 0]}]
    """)


def test_touches_are_true_only_if_there_are_any(world):
    world.step()
    found = world.touches("bug", "bug")
    assert found and len(list(found)) == 1 and world.contacts("bug", "bug")
    assert not (world.touches("far", "bug") or world.contacts("far", "bug"))


def test_an_entity_stands_where_it_was_asked_for_in_its_touches(world):
    first, second, far = world.tagged("bug")
    world.step()
    assert list(world.touches(second, "bug")) == list(world.touches("bug", first)) == [(second, first)]
    (one,), (other,) = world.contacts(first, second), world.contacts(second, first)
    assert (one.side, other.side) == ("left", "right")
    assert not world.touches(far, "bug")


def test_a_tag_stands_for_every_match(world):
    assert world.hurt("bug")
    world.flash("bug"), world.change("bug", shape={"fill": "blue"}), world.burst("bug", count=2)
    for bug in world.tagged("bug"):
        assert (bug[Health].points, bug[Shape].fill, Look in bug) == (1, (0, 0, 255, 255), True)
    assert (len(world.particles.recent), world.center("far")) == (6, (105, 5))


def test_a_ray_from_an_entity_leaves_it_out(world):
    first, second, _ = world.tagged("bug")
    assert [hit.entity for hit in world.raycast("far", first)] == [second, first]
    assert [hit.entity for hit in world.raycast("far", first, first)] == [first]


def test_destroying_a_tile_layer_by_tag_reports_each_tile(play):
    world = play(
        "vars: {n: 0}\nprefabs: {ground: {hitbox: [2, 2], solid: true}}\n"
        "rules: [{when: {press: x}, do: {destroy: ground}}, {when: {destroyed: ground}, do: {add: {n: 1}}}]\n"
        'map:\n  tile: 2\n  legend: {"=": ground}\n  rows: |\n' + f"    {'=' * 100}\n" * 60
    )
    assert world.store.tile_layers and not world.store.row_of
    world.tap("x"), world.step()
    assert (world.count("ground"), world.vars["n"]) == (0, 6000)


def test_what_is_attached_follows_and_goes_with_its_leader(world):
    tip = world.spawn(Attach("sword", (0, 3)))
    sword = world.spawn(name="sword", position=(110, 0), attach="far")
    world["far"].velocity = (60, 0)
    world.step(5)
    assert (sword.position, tip.position) == ((115, 0), (115, 3))
    world["far"].position = (0, 50)
    world.step()
    assert tip.position == (11, 53)
    world.destroy("far"), world.step()
    assert not (sword.alive or tip.alive)


@pytest.mark.parametrize("attach", ["true", "bug"])
def test_a_thing_spawned_at_an_event_s_entity_attaches_to_that_one(play, attach):
    world = play(f"""
        prefabs: {{bug: {{hitbox: [9, 9], velocity: [60, 0]}}, hat: {{position: [0, -4], attach: {attach}}}}}
        entities: [{{use: bug}}, {{use: bug, position: [0, 50]}}]
        rules: [{{when: {{click: bug}}, do: {{spawn: {{use: hat, at: bug}}}}}}]
    """)
    world.click(2, 52), world.step(10)
    assert world["hat"].position == (10, 46)


def test_a_gun_can_fire_the_way_its_owner_last_moved(play):
    world = play("prefabs: {shot: {}}")
    gun = {"prefab": "shot", "speed": 100, "while_held": "space", "aim_ahead": True}
    hero = world.spawn(spawner=gun, velocity=(0, -60))
    world.step()
    hero.velocity = (0, 0)
    world.tap("space"), world.step()
    assert world["shot"].velocity == (0, -100)
