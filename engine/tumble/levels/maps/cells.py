"""A layer's numbers, from each of the ways that editors store them."""

import base64
import json
import zlib
from array import array
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tumble.core.browser import IN_BROWSER
from tumble.core.errors import Place
from tumble.levels.checking.faults import refuse


def _from_zstd(packed: bytes, most: int) -> bytes:
    if IN_BROWSER:  # Its Python is new enough to have zstd, and the export has checked the map.
        return bytes(import_module("compression.zstd").ZstdDecompressor().decompress(packed, most))
    try:
        import zstandard
    except ImportError:
        raise ValueError("it uses zstd, which needs `pip install zstandard`, or the extra tumble[zstd]") from None
    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(f"its data is damaged ({error})") from None


def _unpacked(text: str, compression: str, length: int) -> bytes:
    """Stops just past the length that is due, so that a small file cannot fill the memory."""
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("its data is not base64") from None
    if compression == "zstd":
        return _from_zstd(packed, length + 1)
    if compression not in ("zlib", "gzip"):
        if compression:
            raise ValueError(f"the compression {compression!r} is not supported")
        return packed
    stream = zlib.decompressobj(zlib.MAX_WBITS | (16 if compression == "gzip" else 0))
    try:
        raw = stream.decompress(packed, length + 1)
    except zlib.error as error:
        raise ValueError(f"its data is damaged ({error})") from None
    if len(raw) <= length and not stream.eof:
        raise ValueError("its data is cut short")
    return raw


def _numbers(data: object, encoding: str, compression: str, count: int) -> NDArray[np.uint32] | None:
    """None where there are too many or too few."""
    if isinstance(data, str) and encoding == "base64":
        raw = _unpacked(data, compression, 4 * count)
        return np.frombuffer(raw, "<u4") if len(raw) == 4 * count else None
    if encoding not in ("", "csv"):
        raise ValueError(f"its data cannot be read in the encoding {encoding!r}")
    if isinstance(data, str) and data.count(",") != max(0, count - 1):
        return None
    try:
        listed: Any = json.loads(f"[{data}]") if isinstance(data, str) else data
        try:
            numbers = array("I", listed)
        except TypeError:
            # Scripts often write 12 as 12.0.
            numbers = array("I", (int(n) if isinstance(n, float) and n.is_integer() else n for n in listed))
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise ValueError("its data is not a list of tile numbers") from None
    return np.array(numbers, np.uint32) if len(numbers) == count else None


def decode(
    data: object, size: tuple[int, int], layer: str, place: Place, encoding: str = "", compression: str = ""
) -> NDArray[np.uint32]:
    width, height = size
    try:
        numbers = _numbers(data, encoding, compression, width * height)
        if numbers is None:
            raise ValueError(f"its data does not hold {width} x {height} tiles")
    except ValueError as error:
        refuse(place, f"cannot read the layer {layer!r}: {error}. Save the map again, as CSV or zlib.")
    return numbers.reshape(height, width)
