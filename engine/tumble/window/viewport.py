"""Where a game's picture goes in a window of another shape."""

Viewport = tuple[int, int, int, int]
"""Left, bottom, width and height, in the framebuffer's pixels."""


def letterbox(picture: tuple[int, int], room: tuple[int, int]) -> Viewport:
    """The largest box of the picture's shape that fits, in the middle."""
    scale = min(room[0] / picture[0], room[1] / picture[1])
    width, height = (max(1, round(side * scale)) for side in picture)
    return ((room[0] - width) // 2, (room[1] - height) // 2, width, height)
