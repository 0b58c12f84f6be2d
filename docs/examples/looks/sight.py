from tumble import World, system


@system(after="physics")
def show_sight(world: World) -> None:
    world.draw.circle("player", 60, "yellow", width=1)
    for fire in world.tagged("fire"):
        world.draw.line("player", fire, "red")
    world.draw.text(f"tick {world.tick}", (8, 24), hud=True)
