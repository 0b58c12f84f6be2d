"""Pong's serving, scoring and computer player. The level, pong.yaml, moves the paddles and bounces the ball.

Each function marked `@system` runs in every tick, in the order written. A position is a top-left corner, in pixels,
and y points down.
"""

import logging

from tumble import Entity, World, component, system

log = logging.getLogger("pong")

WIDTH = 900
TOP = 25  # the lower edge of the top wall
BOTTOM = 575
MIDDLE_X = WIDTH / 2
MIDDLE_Y = (TOP + BOTTOM) / 2

PADDLE_WIDTH = 15
PADDLE_HEIGHT = 100
COMPUTER_SPEED = 240
COMPUTER_SLACK = 20  # the computer stays still while the ball is this near its paddle's middle
NEAR = 12  # more pixels than the ball and a paddle can close on each other in a tick

SERVE_ACTIONS = ("up1", "left1", "down1", "right1", "up2", "left2", "down2", "right2")


@component
class Ball:
    size: int = 15
    """The `ball_size` setting when it was last looked at, so that a change can be noticed."""
    speed: int = 3
    """The same for `ball_speed`, which is in pixels a tick."""
    serves_at: int = 0
    """The tick on which a key that was held through a point serves again."""


@system(after="start")
def center_ball(world: World) -> None:
    """Stands the ball still in the middle. This one runs only when the level starts, and `score` calls it."""
    ball = world["ball"]
    size = world.settings["ball_size"]
    ball[Ball].size = size
    ball.position = (MIDDLE_X - size / 2, MIDDLE_Y - size / 2)
    ball.velocity = (0, 0)


@system
def play_ball(world: World) -> None:
    ball = world["ball"]
    follow_settings(world, ball)
    if ball.velocity == (0, 0) and not world.vars["winner"]:
        serve_on_key(world, ball)
    if world.settings["computer"]:
        move_computer(world, ball)
    keep_paddle_off_wall(world, ball)


def follow_settings(world: World, ball: Entity) -> None:
    """Lets the player change the ball's size and speed in the middle of a match."""
    size = world.settings["ball_size"]
    speed = world.settings["ball_speed"]
    seen = ball[Ball]
    if size == seen.size and speed == seen.speed:
        return
    seen.size = size
    seen.speed = speed
    if ball.velocity == (0, 0):
        center_ball(world)
    else:
        launch(world, ball, sign(ball.velocity.x), sign(ball.velocity.y))


def serve_on_key(world: World, ball: Entity) -> None:
    held_counts = world.age == ball[Ball].serves_at
    for action in SERVE_ACTIONS:
        if world.pressed(action) or (held_counts and world.held(action)):
            across = world.random.choice([-1, 1])
            down = world.random.choice([-1, 1])
            launch(world, ball, across, down)
            return


def launch(world: World, ball: Entity, across: int, down: int) -> None:
    """Sends the ball along a diagonal: -1 is left or up, and 1 is right or down."""
    pixels_a_second = world.settings["ball_speed"] * world.tick_rate
    ball.velocity = (across * pixels_a_second, down * pixels_a_second)


def move_computer(world: World, ball: Entity) -> None:
    """The right paddle follows the ball while the ball is coming toward it."""
    paddle = world["paddle2"]
    ball_middle = ball.position.y + world.settings["ball_size"] / 2
    paddle_middle = paddle.position.y + PADDLE_HEIGHT / 2
    gap = ball_middle - paddle_middle
    if ball.velocity.x > 0 and abs(gap) > COMPUTER_SLACK:
        paddle.velocity = (0, sign(gap) * COMPUTER_SPEED)
    else:
        paddle.velocity = (0, 0)


def keep_paddle_off_wall(world: World, ball: Entity) -> None:
    """Stops a paddle that is about to squash the ball against a wall."""
    size = world.settings["ball_size"]
    position = ball.position
    if TOP + NEAR < position.y < BOTTOM - size - NEAR:
        return  # The ball is not by a wall.

    paddle = world["paddle1"] if position.x < MIDDLE_X else world["paddle2"]
    offset = paddle.position - position
    near_across = -PADDLE_WIDTH - NEAR < offset.x < size + NEAR
    near_down = -PADDLE_HEIGHT - NEAR < offset.y < size + NEAR
    toward_wall = -1 if position.y < MIDDLE_Y else 1
    if near_across and near_down and sign(paddle.velocity.y) == toward_wall:
        paddle.velocity.y = 0


@system(after="physics")
def keep_score(world: World) -> None:
    if world.vars["winner"]:
        return
    x = world["ball"].position.x
    if x > WIDTH:
        score(world, player=1)
    elif x < -world.settings["ball_size"]:
        score(world, player=2)

    left = world.vars["score1"]
    right = world.vars["score2"]
    rounds = world.settings["rounds_to_win"]
    if left >= rounds or right >= rounds:
        world.vars["winner"] = 1 if left > right else 2  # A rule in the level sees this, and shows the banner.
        log.info("Player %d wins: %d-%d", world.vars["winner"], left, right)


def score(world: World, player: int) -> None:
    """Gives a player the point, and sets the court up for the next serve."""
    world.vars[f"score{player}"] += 1
    log.info("Player %d scores: %d-%d", player, world.vars["score1"], world.vars["score2"])
    world.shake(by=(10, 10), each_way=0.03, times=3)
    world.play(beep=440, to=110, duration=0.3)

    center_ball(world)
    world["ball"][Ball].serves_at = world.age + world.ticks(0.5)
    world["paddle1"].position = (30, 250)
    world["paddle2"].position = (855, 250)


def sign(number: float) -> int:
    if number == 0:
        return 0
    return 1 if number > 0 else -1
