"""Writes the default font's table of advance widths: `python -m tools.font_widths REGULAR.ttf BOLD.ttf`.

The table is that of DejaVu Sans 2.37. It sizes hitboxes, so a change to it spoils stored replays.
"""

import json
import sys

from tumble.visuals.font_file import FontFace
from tumble.visuals.measure import WIDTHS_FILE

UNITS_PER_EM = 2048
_PRIVATE_USE = range(0xE000, 0xF900)


def runs(path: str) -> dict[int, list[int]]:
    """The widths of each run of letters, by its first code."""
    face, first = FontFace(path), 0
    found: dict[int, list[int]] = {}
    for code in range(0x20000):
        if code in _PRIVATE_USE or (advance := face.advance(chr(code))) is None:
            first = code + 1
        else:
            found.setdefault(first, []).append(round(advance * UNITS_PER_EM))
    return found


if __name__ == "__main__":
    regular, bold = map(runs, sys.argv[1:])
    table = {"units_per_em": UNITS_PER_EM, "regular": regular, "bold": bold}
    WIDTHS_FILE.write_text(json.dumps(table, separators=(",", ":")).replace("],", "],\n") + "\n")
