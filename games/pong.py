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
def steer_computer(world: World) -> None:
    if world.settings["computer"]:
        ball, paddle = world["ball"], world["paddle2"]
        gap = ball.position.y + ball[Ball].size / 2 - (paddle.position.y + 50)
        paddle.velocity = (0, 240 * sign(gap) if ball.velocity.x > 0 and abs(gap) > 20 else 0)


@system
def follow_settings(world: World) -> None:
    size, speed = world.settings["ball_size"], world.settings["ball_speed"]
    for _, (position, velocity, ball) in world.query(Position, Velocity, Ball):
        if ball.size != size and position == middle(ball.size):
            position.x, position.y = middle(size)
        if ball.speed != speed:
            velocity.x, velocity.y = Vec(sign(velocity.x), sign(velocity.y)) * speed * world.tick_rate
        ball.size, ball.speed = size, speed


@system
def serve(world: World) -> None:
    for _, (velocity, ball) in world.query(Velocity, Ball):
        if velocity.x == velocity.y == 0 and not world.vars["winner"] and any(map(world.pressed, MOVES)):
            either_way = (-ball.speed * world.tick_rate, ball.speed * world.tick_rate)
            velocity.x, velocity.y = world.random.choice(either_way), world.random.choice(either_way)


@system
def leave_room(world: World) -> None:
    """Stops a paddle short of squashing the ball against a wall."""
    for _, (position, ball) in world.query(Position, Ball):
        if not TOP + REACH < position.y < BOTTOM - ball.size - REACH:
            side, toward_wall = ball.size + 2 * REACH, sign(position.y - middle(ball.size).y)
            for paddle in world.in_box(position.x - REACH, position.y - REACH, side, side, "paddle"):
                if sign(paddle.velocity.y) == toward_wall:
                    paddle.velocity.y = 0


@system(after="physics")
def keep_score(world: World) -> None:
    if world.vars["winner"]:
        return
    for entity, (position, ball) in world.query(Position, Ball):
        if not -ball.size <= position.x <= WIDTH:
            player = 1 if position.x > WIDTH else 2
            world.vars[f"score{player}"] += 1
            log.info("Player %d scores: %d-%d", player, world.vars["score1"], world.vars["score2"])
            entity.position, entity.velocity = middle(ball.size), (0, 0)
            world["paddle1"].position, world["paddle2"].position = (30, 250), (855, 250)
            world.shake(by=(10, 10), each_way=0.03, times=3)
            world.play(beep=440, to=110, duration=0.3)

    left, right = world.vars["score1"], world.vars["score2"]
    if max(left, right) >= world.settings["rounds_to_win"]:
        world.vars["winner"] = 1 if left > right else 2
        log.info("Player %d wins: %d-%d", world.vars["winner"], left, right)
