"""A frame of a sheet, for a tile to show."""

from dataclasses import dataclass

from tumble.visuals.sheets.sheet import Piece
from tumble.visuals.tiles import TilePicture


@dataclass(frozen=True)
class RotatedPicture(TilePicture):
    """One that its image holds turned a quarter clockwise."""


def tile_picture(image: str, piece: Piece) -> TilePicture:
    return (RotatedPicture if piece.rotated else TilePicture)(image, piece.region)
