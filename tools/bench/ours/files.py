"""Writes generated levels as a person would write them, and loads them."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np

import tumble
from tumble.visuals.images import write_png

from ..scenes import BOX, TEXTURE

Level = dict[str, Any]


def flow(value: Any) -> str:
    # JSON is YAML, and far quicker to write. Only the quotes around plain words need to go.
    return re.sub(r'"([a-z][\w.]*)"', r"\1", json.dumps(value))


def write(level: Level, name: str = "level") -> Path:
    """Puts the level and the files that it may use in the working folder, which is the job's own."""
    write_png(Path("dot.png").absolute(), np.frombuffer(TEXTURE, np.uint8).reshape(BOX, BOX, 4))
    if "systems" in level:
        shutil.copy(Path(__file__).with_name(level["systems"]), ".")
    path = Path(f"{name}.yaml").absolute()
    with path.open("w", encoding="utf-8") as file:
        for key, value in level.items():
            if key == "entities" and value:
                file.write("entities:\n")
                file.writelines(f"  - {flow(entity)}\n" for entity in value)
            elif key == "map":
                file.write(f"map:\n  tile: {value['tile']}\n  legend: {flow(value['legend'])}\n  rows: |\n")
                file.writelines(f"    {row}\n" for row in value["rows"])
            else:
                file.write(f"{key}: {flow(value)}\n")
    return path


def load(level: Level) -> tumble.World:
    return tumble.load(write(level))
