"""The icon of an export."""

from PIL import Image

from tumble.export.game import Game
from tumble.render.icon import icon_picture


def icon_image(game: Game, side: int = 256) -> Image.Image:
    return icon_picture(str(game.root / game.icon) if game.icon else None, game.title, side)
