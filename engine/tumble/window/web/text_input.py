"""Tells the page of the text input that has the focus, for page/typing.js to edit."""

from typing import TypedDict

from tumble.ui.text_input import TextInput
from tumble.window.app import App
from tumble.window.viewport import letterbox


class Typing(TypedDict):
    text: str
    caret: int
    box: list[float]
    """Left, top, width and height in the canvas's pixels. An input method shows its choices beside it."""


def typing_in(app: App, room: tuple[int, int]) -> Typing | None:
    world = app.world
    if app.paused or not app.live or not (focus := world.focus) or not (line := world.typing):
        return None
    left, bottom, width, height = letterbox(world.view.window_size, room)
    scale, (across, down) = width / world.view.window_size[0], focus[TextInput].size
    x, y = world.view.to_window(*world.shown_at(focus))
    corner = [left + (x - across / 2) * scale, room[1] - bottom - height + (y - down / 2) * scale]
    return {"text": line[0], "caret": line[1], "box": [*corner, across * scale, down * scale]}
