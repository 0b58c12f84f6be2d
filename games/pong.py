"""Pong's serving, scoring and computer player. The level does the rest."""

import logging

from tumble import Position, Vec, Velocity, World, component, system

log = logging.getLogger("pong")

WIDTH, TOP, BOTTOM = 900, 25, 575
MOVES = ("up1", "left1", "down1", "right1", "up2", "left2", "down2", "right2")
REACH = 12  # more pixels than the ball and a paddle can close on each other in a tick


@component
class Ball:
    """The settings that the ball last took on, so that a change can be noticed."""

    size: int = 15
    speed: int = 3


def middle(size: int) -> Vec:
    return Vec(WIDTH - size, TOP + BOTTOM - size) / 2


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


@system
def play_ball(world: World) -> None:
    """Keeps up with the settings, serves, and steers the computer's paddle."""
    size, speed = world.settings["ball_size"], world.settings["ball_speed"]
    for _, (position, velocity, ball) in world.query(Position, Velocity, Ball):
        if (size, speed) != (ball.size, ball.speed):
            position.x, position.y = middle(size) if position == middle(ball.size) else position
            velocity.x, velocity.y = Vec(sign(velocity.x), sign(velocity.y)) * speed * world.tick_rate
            ball.size, ball.speed = size, speed
        if velocity.x == velocity.y == 0 and any(map(world.pressed, MOVES)) and not world.vars["winner"]:
            velocity.x, velocity.y = (world.random.choice((-speed, speed)) * world.tick_rate for _ in "xy")
        if world.settings["computer"]:
            gap = position.y + size / 2 - (world["paddle2"].position.y + 50)
            world["paddle2"].velocity = (0, 240 * sign(gap) if velocity.x > 0 and abs(gap) > 20 else 0)
        if not TOP + REACH < position.y < BOTTOM - size - REACH:
            leave_room(world, position, size)


def leave_room(world: World, ball: Vec, size: int) -> None:
    """Stops a paddle short of squashing the ball against a wall."""
    paddle = world["paddle1" if ball.x < WIDTH / 2 else "paddle2"]
    x, y = paddle.position - ball
    if -15 - REACH < x < size + REACH and -100 - REACH < y < size + REACH:
        paddle.velocity.y = (max if ball.y < (TOP + BOTTOM) / 2 else min)(0, paddle.velocity.y)


@system(after="physics")
def keep_score(world: World) -> None:
    for _, (position, velocity, ball) in world.query(Position, Velocity, Ball):
        if not -ball.size <= position.x <= WIDTH and not world.vars["winner"]:
            player = 1 if position.x > WIDTH else 2
            world.vars[f"score{player}"] += 1
            log.info("Player %d scores: %d-%d", player, world.vars["score1"], world.vars["score2"])
            position.x, position.y, velocity.x, velocity.y = *middle(ball.size), 0, 0
            world["paddle1"].position, world["paddle2"].position = (30, 250), (855, 250)
            world.shake(by=(10, 10), each_way=0.03, times=3)
            world.play(beep=440, to=110, duration=0.3)

    left, right = world.vars["score1"], world.vars["score2"]
    if max(left, right) >= world.settings["rounds_to_win"] and not world.vars["winner"]:
        world.vars["winner"] = 1 if left > right else 2
        log.info("Player %d wins: %d-%d", world.vars["winner"], left, right)
