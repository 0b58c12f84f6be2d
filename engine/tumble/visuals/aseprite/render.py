"""Puts the layers of an Aseprite frame together."""

import numpy as np

from tumble.visuals.aseprite.blend import blend
from tumble.visuals.aseprite.document import Document, Frame, Layer, Pixels, Tilemap


def _rgba(pixels: Pixels, document: Document, frame: Frame, layer: Layer) -> Pixels:
    if document.channels == 4:
        return pixels
    if document.channels == 2:
        return pixels[..., [0, 0, 0, 1]]
    palette = frame.palette.copy()
    if not layer.background:
        palette[document.clear_index] = 0
    return palette[pixels[..., 0]]


def _laid_out(tilemap: Tilemap, clear: int) -> Pixels:
    (rows, columns), (count, height, width, channels) = tilemap.cells.shape, tilemap.tiles.shape
    numbers, flip_x, flip_y, diagonal = (tilemap.cells & mask for mask in tilemap.masks)
    cells: Pixels = tilemap.tiles[np.minimum(numbers, count - 1)]
    cells[numbers >= count] = clear
    if width == height:
        cells[diagonal > 0] = cells[diagonal > 0].swapaxes(1, 2)
    cells[flip_x > 0] = cells[flip_x > 0][:, :, ::-1]
    cells[flip_y > 0] = cells[flip_y > 0][:, ::-1]
    return cells.swapaxes(1, 2).reshape(rows * height, columns * width, channels)


def _draw_cel(canvas: Pixels, document: Document, frame: Frame, index: int) -> None:
    cel, layer, pixels = frame.cels[index], document.layers[index], frame.cels[index].content
    if isinstance(pixels, Tilemap):
        pixels = _laid_out(pixels, document.clear_index if document.channels == 1 else 0)
    pixels, under = pixels[max(0, -cel.y) :, max(0, -cel.x) :], canvas[max(0, cel.y) :, max(0, cel.x) :]
    height, width = map(min, pixels.shape[:2], under.shape[:2])
    picture = _rgba(pixels[:height, :width], document, frame, layer)
    blend(under[:height, :width], picture, layer.blend, cel.opacity * layer.opacity / 255**2)


def _members(document: Document, frame: Frame) -> dict[int | None, list[int]]:
    """The layers to draw in each group that is drawn apart, and under None the rest, from back to front."""
    members: dict[int | None, list[int]] = {None: []}
    for index in frame.cels:
        member: int | None = index
        while member is not None:
            group = document.layers[member].parent if document.isolates_groups else None
            known = group in members
            members.setdefault(group, []).append(member)
            member = None if known else group

    def place(index: int) -> tuple[int, int]:
        z_index = frame.cels[index].z_index if index in frame.cels else 0
        return index + z_index, z_index

    return {group: sorted(indexes, key=place) for group, indexes in members.items()}


def render(document: Document, frame: Frame) -> Pixels:
    """The frame in RGBA."""
    (width, height), members = document.size, _members(document, frame)

    def flattened(group: int | None) -> Pixels:
        canvas = np.zeros((height, width, 4), np.uint8)
        for index in members[group]:
            layer = document.layers[index]
            if layer.group:
                blend(canvas, flattened(index), layer.blend, layer.opacity / 255)
            else:
                _draw_cel(canvas, document, frame, index)
        return canvas

    return flattened(None)
