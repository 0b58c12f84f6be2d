"""Slips that a pupil made while writing whack-a-mole from the manual."""

import pytest

from tumble import Entity, Shape, TumbleError, World, component


@component
class Mole:
    points: int = 1


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("world.tagged(Shape)", "world.query(Shape)"),
        ("world.clicked(Shape)", "world.query(Shape)"),
        ("world.tagged('hole').mole.points", "for entity in"),
        ("world.spawn(text='Hi', color='red')", 'text={"color": ...}'),
        ("world.spawn(position=hole)", "entity.position"),
        ("world.spawn(opacity=0.5)", 'look={"opacity": ...}'),
        ("world.play()", "tumble.play(world)"),
        ("world.spawn(look={'visible': 'over'})", '"{over}"'),
    ],
)
def test_a_slip_names_its_cure(line, cure):
    world = World()
    hole = world.spawn(Mole(), tag="hole", position=(0, 0))
    world.add_system(lambda world: eval(line, {"world": world, "hole": hole, "Shape": Shape}))
    with pytest.raises((ValueError, KeyError, AttributeError)) as raised:
        world.step()
    assert cure in " ".join([str(raised.value), *raised.value.__notes__])


def test_a_class_with_no_decorator_is_named_when_its_key_is_used():
    class Pacing:
        speed: float = 1.0

    cure = "For the class Pacing to be one, write `@component` above it"
    with pytest.raises(TumbleError, match=cure):
        World(prefabs={"guard": {"pacing": 2}})
    with pytest.raises(TumbleError, match=cure):
        World().spawn(pacing=2)


def test_making_an_entity_by_hand_points_to_spawn():
    with pytest.raises(TumbleError, match=r"world\.spawn"):
        Entity(position=(1, 2))
