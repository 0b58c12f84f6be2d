import pytest

NEST = """
    vars: {heard: 0}
    prefabs: {egg: {position: [0, 0]}, shell: {position: [1, 2]}}
    entities:
      - {use: egg}
      - {position: [50, 60], spawner: {prefab: egg, every: 2 ticks, count: 2}}
    rules:
      - {when: {spawned: egg}, do: [add: {heard: 1}, spawn: {use: shell, at: egg}]}
"""


def test_rules_hear_of_each_spawned_thing_once_in_the_same_tick(play):
    world = play(NEST)
    world.step(2)
    assert [shell.position for shell in world.tagged("shell")] == [(51, 62)] * 2
    world.step()
    assert world.vars["heard"] == 2


def test_a_spawn_between_ticks_is_heard_of_after_a_restore_too(play):
    world = play(NEST)
    world.spawn("egg")
    before = world.snapshot()
    for _ in range(2):
        world.step()
        assert world.vars["heard"] == 1
        world.restore(before)


def test_a_thing_that_spawns_itself_for_ever_is_stopped(play):
    world = play("prefabs: {egg: {tag: white}}\nrules: [{when: {spawned: egg}, do: {spawn: egg}}]")
    world.spawn("egg")
    with pytest.raises(ValueError, match="keep setting each other off"):
        world.step()
