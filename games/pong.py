"""Pong's serving, scoring and computer player. The level does the rest."""

import logging
from math import copysign

from tumble import Position, Vec, Velocity, World, component, system

log = logging.getLogger("pong")

WIDTH, TOP, BOTTOM = 900, 25, 575
MOVES = ("up1", "left1", "down1", "right1", "up2", "left2", "down2", "right2")
REACH = 12  # more pixels than the ball and a paddle can close on each other in a tick


@component
class Ball:
    size: int = 15  # the settings that it last took on, so that a change can be noticed
    speed: int = 3
    serves_at: int = 0  # the age of the level at which a key held through a point serves again


@system(after="start")
def center_ball(world: World) -> None:
    size = world["ball"][Ball].size = world.settings["ball_size"]
    world["ball"].position, world["ball"].velocity = Vec(WIDTH - size, TOP + BOTTOM - size) / 2, (0, 0)


@system
def play_ball(world: World) -> None:
    size, speed = world.settings["ball_size"], world.settings["ball_speed"]
    for entity, (position, velocity, ball) in world.query(Position, Velocity, Ball):
        if size != ball.size or speed != ball.speed:
            if velocity == (0, 0):
                center_ball(world)
            entity.velocity = (part and copysign(speed * world.tick_rate, part) for part in velocity)
            ball.size, ball.speed = size, speed
        waiting = velocity.x == velocity.y == 0 and not world.vars["winner"]
        if waiting and any(map(world.held if world.age == ball.serves_at else world.pressed, MOVES)):
            entity.velocity = (world.random.choice((-speed, speed)) * world.tick_rate for _ in "xy")
        if world.settings["computer"]:
            gap = position.y + size / 2 - (world["paddle2"].position.y + 50)
            world["paddle2"].velocity = (0, copysign(240, gap) if velocity.x > 0 and abs(gap) > 20 else 0)
        if not TOP + REACH < position.y < BOTTOM - size - REACH:  # A paddle must not squash it against the wall.
            paddle = world["paddle1" if position.x < WIDTH / 2 else "paddle2"]
            x, y = paddle.position - position
            if -15 - REACH < x < size + REACH and -100 - REACH < y < size + REACH:
                paddle.velocity.y = (max if position.y < (TOP + BOTTOM) / 2 else min)(0, paddle.velocity.y)


@system(after="physics")
def keep_score(world: World) -> None:
    x = world["ball"].position.x
    if (x > WIDTH or x < -world.settings["ball_size"]) and not world.vars["winner"]:
        player = 1 if x > WIDTH else 2
        world.vars[f"score{player}"] += 1
        log.info("Player %d scores: %d-%d", player, world.vars["score1"], world.vars["score2"])
        center_ball(world)
        world["ball"][Ball].serves_at = world.age + world.ticks(0.5)
        world["paddle1"].position, world["paddle2"].position = (30, 250), (855, 250)
        world.shake(by=(10, 10), each_way=0.03, times=3)
        world.play(beep=440, to=110, duration=0.3)

    left, right, rounds = world.vars["score1"], world.vars["score2"], world.settings["rounds_to_win"]
    if (left >= rounds or right >= rounds) and not world.vars["winner"]:
        world.vars["winner"] = 1 if left > right else 2
        log.info("Player %d wins: %d-%d", world.vars["winner"], left, right)
