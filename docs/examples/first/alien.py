import tumble

world = tumble.World(size=(640, 480), background="navy", vars={"score": 0})
alien = world.spawn(name="alien", sprite="alien.png", position=(100, 200), velocity=(120, 0), edges="wrap")
world.spawn(text="Score: {score}", position=(10, 10))


@tumble.system
def score(world):
    if world.clicked("alien"):
        world.vars["score"] += 1
        world.play(beep=660)


tumble.play(world)
