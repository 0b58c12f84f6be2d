"""Text, and the hitboxes that take their size from it."""

from collections.abc import Iterable
from typing import Annotated, Literal, Protocol

from pydantic import AfterValidator, Field

from tumble.core.basics import EXTENT, WIDGET, Extent, Position
from tumble.core.component import component
from tumble.core.store import Store
from tumble.core.values import CLEAR, Asset, Color, File, Positive
from tumble.physics.boxes import TEXT_BOX, TEXT_BOXES
from tumble.physics.components import HITBOX, own_hitbox_size
from tumble.visuals.font_file import NotAFont
from tumble.visuals.measure import LINE_HEIGHT, aligned_box, read_face
from tumble.visuals.shape import SHAPE
from tumble.visuals.sprite import SPRITE
from tumble.visuals.wrap import wrapped

_PICTURES = SHAPE.bit | SPRITE.bit | WIDGET.bit


def _legible(path: Asset) -> Asset:
    try:
        read_face(path)
    except NotAFont:
        raise ValueError(f"{path!r} is damaged, or is not a font. Use a TrueType or OpenType file.") from None
    return path


FontFile = Annotated[File, AfterValidator(_legible)]


@component
class Text:
    """Writing. `{name}` shows a var or setting, and stays up to date."""

    NEEDS = (Position,)
    ANY_TEXT = True
    PLAIN_FIELDS = ("text", "color", "outline")
    text: str = ""
    """What it says. It may have several lines."""
    size: Annotated[float, Field(gt=0, le=512)] = 20.0
    """The height of the letters, in pixels."""
    color: Color | None = None
    """By default black or white, whichever shows on the level's background."""
    align: Literal["left", "center", "right"] = "left"
    """Which end of each line is at the entity's x."""
    bold: bool = False
    """Heavier letters."""
    outline: Color = CLEAR
    """An edge around the letters, to keep them readable over art."""
    font: FontFile | None = None
    """A TrueType or OpenType file. By default, the level's `font`."""
    wrap: Positive | None = None
    """Breaks it into lines no wider than this, in pixels."""

    @staticmethod
    def on_write(store: Store, row: int) -> None:
        if store.mask_at[row] & (HITBOX | TEXT_BOX):
            fit_hitbox(store, row, None)


def shown_text(text: Text, level_font: str | None) -> str:
    """With the line breaks that `wrap` puts in."""
    words = str(text.text)
    return wrapped(words, text.wrap, text.size, text.font or level_font, text.bold) if text.wrap else words


def text_box(text: Text, level_font: str | None) -> tuple[float, float, float, float]:
    """The x and y from the entity's position, the width and the height. `anchor: center` centres this box instead."""
    return aligned_box(shown_text(text, level_font), text.size, text.font or level_font, text.bold, text.align)


def reaches(texts: Iterable[Text]) -> list[float]:
    """About the farthest that each can be from its position. It is far quicker than measuring."""
    return [(len(str(text.text)) + 1) * text.size * LINE_HEIGHT for text in texts]


def fit_hitbox(store: Store, row: int, level_font: str | None) -> None:
    """Gives a hitbox the box of its entity's text, unless it has a size, or a sprite or shape to take one from."""
    mask, text = store.mask_at[row], store.objects.get(Text, {}).get(row)
    fits = text and mask & HITBOX and not mask & _PICTURES and not own_hitbox_size(store, row)
    marker = TEXT_BOXES[text.align] if text and fits else None
    for other in TEXT_BOXES.values():
        if other is not marker and mask & other.bit:
            store.remove(row, other)
    if text and marker:
        size = text_box(text, level_font)[2:]
        if not mask & marker.bit:
            store.put(row, marker.type())
        if not mask & EXTENT.bit:
            store.put(row, Extent(size))
        elif EXTENT.read(store, row, "size") != size:
            EXTENT.write(store, row, "size", size)
            store.revise(row)
    elif mask & TEXT_BOX:
        store.remove(row, EXTENT)
        for picture in (SHAPE, SPRITE):
            if mask & picture.bit:
                store.written(row, picture)


class _Level(Protocol):
    @property
    def font(self) -> str | None: ...


class _World(Protocol):
    store: Store

    @property
    def level(self) -> _Level: ...


class HitboxFitter:
    """A system that keeps hitboxes fitted. It polls, since a change of a Text's words is not reported."""

    def __init__(self) -> None:
        self._version = self._revision = -1
        self._objects: object = None
        self._seen: dict[int, object] = {}
        """For each row that has text and a hitbox, or had at its last fit, what that fit depended on."""

    def fit(self, world: _World) -> None:
        store = world.store
        if self._version != store.version:
            self._version = store.version
            # A plain spawn or death changes neither. A snapshot's rows come with a table of their own.
            if self._revision != store.revision or self._objects is not store.objects:
                self._find_rows(store)
        if not self._seen:
            return
        texts, font = store.objects.get(Text, {}), world.level.font
        for row, seen in self._seen.items():
            text = texts.get(row)
            fields = text and (text.text, text.size, text.align, text.bold, text.font, text.wrap)
            if seen != (store.revision_at[row], fields):
                fit_hitbox(store, row, font)
                self._seen[row] = (store.revision_at[row], fields)

    def _find_rows(self, store: Store) -> None:
        masks = store.mask_at
        rows = [row for row in store.objects.get(Text, ()) if masks[row] & HITBOX]
        if store.used & TEXT_BOX:
            rows += [row for marker in TEXT_BOXES.values() for row in store.having(marker.bit).tolist()]
        self._revision, self._objects = store.revision, store.objects
        self._seen = {row: self._seen.get(row) for row in rows}
