"""Counts a file's entities from its text, which takes a small part of the time that parsing them would."""

import re
from pathlib import Path

import numpy as np

from tumble.core.errors import Fault, LevelError, Place
from tumble.core.store import MAX_ENTITIES

_LIST = re.compile(r"""(?:\A|\n|[{,]\s{0,80}(?="))["']?entities["']?:(?:\s|#.*+)*+(\[|-(?=\s))""")
_NEXT_KEY = re.compile(r"\n[^\s#-]")
_UNMARKED = bytes(set(range(256)) - set(b"[]{},\"'#\\"))
_STEPS = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


def too_many(place: Place) -> LevelError:
    message = f"the level has more than the limit of {MAX_ENTITIES:,} entities. Put scenery in a map."
    return LevelError(Fault(place, message))


def refuse_too_many(path: Path, text: str) -> None:
    """A list that cannot be counted like this is counted as it is parsed."""
    found = _LIST.search(text) if max(text.count(","), text.count("\n")) >= MAX_ENTITIES else None
    if found is None:
        return
    start = found.start(1)
    column = start - text.rfind("\n", 0, start) - 1
    if (_in_brackets(text, start) if found[1] == "[" else _dashes(text, start, column)) > MAX_ENTITIES:
        raise too_many(Place(path, text.count("\n", 0, start) + 1, column + 1))


def _dashes(text: str, start: int, column: int) -> int:
    after = _NEXT_KEY.search(text, start)
    return 1 + text.count("\n" + " " * column + "-", start, after.start() if after else None)


def _in_brackets(text: str, start: int) -> int:
    """The mappings directly within the list, up to any comment or text that might hide a bracket."""
    marks = text[start:].encode().translate(None, _UNMARKED).replace(b'""', b"").replace(b"''", b"")
    unsure = re.search(rb"""["'#\\]""", marks)
    codes = np.frombuffer(marks, np.uint8)[: unsure.start() if unsure else None]
    depths = _STEPS[codes].cumsum(dtype=np.int8)
    end = depths.tobytes().find(0) % (len(depths) + 1)
    return int(np.count_nonzero((codes[:end] == ord("}")) & (depths[:end] == 1)))
