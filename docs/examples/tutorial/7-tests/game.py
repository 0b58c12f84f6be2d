from tumble import World, component, system


@system
def dive(world: World) -> None:
    if world.pressed("down"):
        world["player"].velocity.y = 600


@component
class Magnet:
    """Pulls coins toward the entity."""

    reach: float = 64.0
    """How near a coin must be, in pixels."""
    speed: float = 150.0
    """Pixels a second."""


@system
def pull_coins(world: World) -> None:
    for holder, (magnet,) in world.query(Magnet):
        for coin in world.tagged("coin"):
            gap = world.center(holder) - world.center(coin)
            if 0 < gap.length < magnet.reach:
                coin.position += gap / gap.length * magnet.speed * world.dt
