"""Starling's texture atlas, which Kenney's packs use too."""

from contextlib import suppress
from pathlib import Path
from xml.parsers import expat

from tumble.core.errors import Fault, LevelError, Place
from tumble.core.files import linked_file
from tumble.core.values import Asset
from tumble.visuals.clip import MAX_FRAMES
from tumble.visuals.images import MAX_IMAGE_SIDE
from tumble.visuals.sheets.sheet import Piece, Sheet


def _piece(keys: dict[str, str]) -> Piece:
    def number(key: str, default: str = "", least: int = 0) -> int:
        with suppress(ValueError):
            if least <= (value := float(keys.get(key, default))) <= MAX_IMAGE_SIDE:
                return round(value)
        raise ValueError(f"a SubTexture's {key} must be a number from {least} to {MAX_IMAGE_SIDE}")

    x, y, width, height = map(number, ("x", "y", "width", "height"))
    # Unlike JSON, this gives the size in the image, after any rotation.
    if rotated := keys.get("rotated", "").lower() in ("true", "1"):
        width, height = height, width
    whole = number("frameWidth", "0"), number("frameHeight", "0")
    if not all(whole):
        return Piece(x, y, width, height, 0, 0, width, height, rotated)
    left, top = (-number(key, "0", -MAX_IMAGE_SIDE) for key in ("frameX", "frameY"))
    return Piece(x, y, width, height, left, top, *whole, rotated)


def _image(written: str, path: Path) -> Path:
    """In Kenney's packs `imagePath` is often wrong, and the image has the XML's name."""
    namesake = f"{path.stem}.png"
    try:
        return linked_file(written or namesake, path)
    except ValueError:
        with suppress(ValueError):
            return linked_file(namesake, path)
        raise


def read_xml(data: bytes, path: Path) -> Sheet:
    parser, atlas, pieces, names = expat.ParserCreate(), dict[str, str](), list[Piece](), list[str]()
    place = Place(path)

    def start(tag: str, keys: dict[str, str]) -> None:
        nonlocal place
        place = Place(path, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)
        if not atlas:
            if tag != "TextureAtlas":
                raise ValueError(f"a sheet starts with <TextureAtlas>, and this starts with <{tag}>")
            atlas.update({"imagePath": ""} | keys)
        elif tag == "SubTexture":
            if len(pieces) == MAX_FRAMES:
                raise ValueError(f"this sheet is past the limit of {MAX_FRAMES:,} frames")
            pieces.append(_piece(keys))
            names.append(keys.get("name", ""))

    def refuse_entity(*declaration: object) -> None:
        raise ValueError("a sheet cannot declare XML entities")

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        message = f"this is not XML: {expat.ErrorString(error.code)}. Export the sheet again."
        raise LevelError(Fault(Place(path, error.lineno, error.offset + 1), message)) from None
    except (ValueError, LookupError) as error:  # The second is for an unknown encoding.
        raise LevelError(Fault(place, f"{error}. Export the sheet again.")) from None
    return Sheet(Asset(_image(atlas["imagePath"], path)), tuple(pieces), tuple(names))
