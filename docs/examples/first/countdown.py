import tumble

world = tumble.World(vars={"seconds": 10})
world.spawn(text="Time: {seconds}", position=(10, 10))


@tumble.system
def count_down(world):
    if world.age % 60 == 0:
        world.vars["seconds"] -= 1
    if world.vars["seconds"] == 0:
        world.spawn(text="Time is up. Press R.", position=(220, 220))
        world.freeze()


@tumble.system(while_frozen=True)
def play_again(world):
    if world.pressed("r"):
        world.restart()


tumble.play(world)
