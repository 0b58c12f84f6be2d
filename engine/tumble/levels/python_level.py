"""A level that is written in Python, as the keywords of `World`."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any

from tumble.core.errors import LevelError
from tumble.core.schedule import is_system
from tumble.levels.reader import read_written
from tumble.levels.systems import Written, declared, files_beside, unmarked_systems
from tumble.levels.text.python_values import call_keys
from tumble.world.level import Level
from tumble.world.world import World


def read_keys(keys: Mapping[str, Any], frame: FrameType) -> Level:
    """With the components, deeds and events that the calling frame can see. Raises LevelError."""
    file = Path(frame.f_code.co_filename)
    if not (file.suffix == ".py" and file.is_file()):
        # A prompt or a notebook has no file, so its level's are found from the current folder.
        file = Path("(prompt).py")
    is_program = frame.f_globals.get("__name__") == "__main__"
    others = files_beside(file.resolve().parent, sys.modules.values()) if is_program else []
    names = {**frame.f_globals, **frame.f_locals}
    try:
        level = read_written(file, Written(call_keys(keys, frame, file), names, others))
    except LevelError as error:
        raise error.with_sources().with_traceback(None) from None
    own = keys.get("vars")
    return replace(level, vars={**level.vars, **own}) if isinstance(own, Mapping) else level


def add_marked_systems(world: World, names: Mapping[str, Any]) -> None:
    """Adds the `@system` functions of a program's module, and reports those that seem to lack the mark."""
    file = Path(names.get("__file__") or "(prompt).py").resolve()
    world.add_systems_first(value for value in declared(names, file.parent) if is_system(value))
    for slip in unmarked_systems(names, [file, *world.level.files]):
        world.slips.report(slip.place, slip.message)
