from tumble import Position, Velocity
from tumble.testing import run_system


def brake(world):
    for _, (velocity,) in world.query(Velocity):
        if world.held("space"):
            velocity.x /= 2


def test_space_halves_the_speed_in_each_tick(world):
    car = world.spawn(Position(0, 0), Velocity(80, 0))
    world.press("space")
    run_system(world, brake, ticks=2)
    assert car.velocity == (20, 0)
    assert car.position == (0, 0)  # Physics did not run.
