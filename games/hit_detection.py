"""What hover_ball, click_ball, click_rect and twin_rects share. Each component has one system."""

from tumble import Color, Hitbox, Position, Shape, Velocity, World, component, point_in_circle, system


@component
class Rebound:
    """Turns back when its position passes a bound. The built-in `edges` goes by the whole box instead."""

    low: float = 0
    high: float = 499


@system(after="physics")
def rebound(world: World) -> None:
    for _, (position, velocity, bounds) in world.query(Position, Velocity, Rebound):
        if not bounds.low <= position.x <= bounds.high:
            position.x = max(bounds.low, min(position.x, bounds.high))
            velocity.x = -velocity.x
        if not bounds.low <= position.y <= bounds.high:
            position.y = max(bounds.low, min(position.y, bounds.high))
            velocity.y = -velocity.y


@component
class Hover:
    """Colours a circle by whether the pointer is over it. It needs `anchor: center`."""

    over: Color
    away: Color


@system(after="physics")
def show_hover(world: World) -> None:
    for _, (center, hitbox, shape, hover) in world.query(Position, Hitbox, Shape, Hover):
        color = hover.over if point_in_circle(world.pointer, center, hitbox.radius) else hover.away
        if shape.fill != color:
            shape.fill = color
