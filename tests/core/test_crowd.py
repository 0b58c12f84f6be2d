import numpy as np
import pytest

import tumble
from tumble import GameError, Look, Position, Velocity, component


@component
class Charge:
    amount: float = 0.0


@pytest.fixture
def swarm(play):
    world = play("prefabs: {bee: {look: {angle: 5}}}\nentities: [{position: [0, 0], name: hive}]")
    world.spawn_many("bee", np.arange(200.0).reshape(100, 2), (60, 0))
    return world


def test_many_are_spawned_in_one_call_as_ordinary_entities(swarm):
    swarm.step()
    bees = swarm.tagged("bee")
    assert (len(bees), bees[0].position, bees[99].position, bees[99][Look].angle) == (100, (1, 1), (199, 199), 5)


def test_writes_to_arrays_reach_the_entities_of_the_tag_alone(swarm):
    with swarm.columns("bee") as bees:
        bees.position += bees.velocity
        bees.field(Look, "angle")[:] = bees.ids
    first = swarm.tagged("bee")[0]
    assert (first.position, first[Look].angle, swarm["hive"].position) == ((60, 1), first.id, (0, 0))


def test_a_crowd_can_be_thinned_and_added_to_while_its_arrays_are_out(swarm):
    with swarm.columns(Position, Velocity) as bees:
        bees.destroy(bees.position[:, 0] >= 20)
        swarm.spawn_many("bee", np.zeros((500, 2)))
        bees.velocity[:, 1] = 7
    assert [bee.velocity.y for bee in swarm.tagged("bee")] == [7] * 10 + [0] * 500


def test_a_game_s_own_fields_are_arrays_too_and_its_own_loop_compiles(swarm):
    @tumble.compiled
    def charge(position, amount):
        for index in range(len(amount)):
            amount[index] += position[index, 1]

    bee = swarm.tagged("bee")[3]
    bee.add(Charge(1))
    with swarm.columns("bee", Charge) as charged:
        charge(charged.position, charged.field(Charge, "amount"))
    assert bee[Charge] == Charge(8)


def test_arrays_that_would_be_lost_or_meaningless_are_refused(swarm):
    with pytest.raises(GameError, match="inside the block"):
        _ = swarm.columns("bee").position
    with pytest.raises(GameError, match="not all"), swarm.columns(Position) as everything:
        _ = everything.velocity


def test_many_that_are_refused_leave_no_half_made_entity(swarm):
    with pytest.raises(GameError, match="size"):
        swarm.spawn_many("bee", np.zeros((50, 2)), text={"size": -1})
    assert swarm.count("bee") == 100


def test_a_choice_of_words_is_no_array(swarm):
    swarm.change("bee", hitbox={"size": (4, 4)})
    with swarm.columns("bee") as bees, pytest.raises(GameError, match="numeric field of Hitbox 'slope'"):
        bees.field(tumble.Hitbox, "slope")
