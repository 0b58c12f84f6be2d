"""The runner's one obstacle comes round again and again."""

from tumble import World, system

HEIGHTS = (300, 305, 310, 315, 320)


@system(after="physics")
def bring_obstacle_back(world: World) -> None:
    obstacle = world["obstacle"]
    if obstacle.position.x < -50:
        obstacle.position = (950, world.random.choice(HEIGHTS))
        world.vars["score"] += 1
        world.play("sound/coin.wav", volume=0.5)
