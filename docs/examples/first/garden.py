import tumble


@tumble.component
class Spin:
    speed: float = 90.0


world = tumble.World(
    background="darkslategray",
    vars={"eaten": 0},
    prefabs={"sweet": {"shape": {"size": (20, 20), "fill": "hotpink"}, "hitbox": True, "spin": 180}},
)
player = world.spawn(name="player", sprite="alien.png", hitbox=True, position=(288, 208))
world.spawn(text="Eaten: {eaten}", position=(10, 10))


@tumble.system
def walk(world):
    if world.held("left"):
        player.position.x -= 4
    if world.held("right"):
        player.position.x += 4
    if world.pressed("r"):
        world.restart()


@tumble.system
def plant(world):
    if world.pressed("mouse_left"):
        world.spawn("sweet", position=world.pointer)


@tumble.system
def eat(world):
    for _, sweet in world.touches("player", "sweet"):
        sweet.destroy()
        world.vars["eaten"] += 1


@tumble.system
def animate(world):
    if world.pressed("left") or world.pressed("right"):
        player.look.flip_x = world.held("left")
    for sweet in world.tagged("sweet"):
        sweet.look.angle += sweet.spin.speed * world.dt


tumble.play(world)
