"""Shows errors and values to the person who is making the game."""

import sysconfig
import traceback
from collections.abc import Mapping
from pathlib import Path

from tumble.core.error_hints import add_hint
from tumble.core.errors import LevelError, TumbleError
from tumble.core.variable import show
from tumble.kernels.loader import KernelError

_ENGINE = Path(__file__).resolve().parents[1]
_LIBRARIES = {Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib", "scripts")}


def _is_own(file: str) -> bool:
    folders = set(Path(file).resolve().parents)
    if _ENGINE / "_bundled" in folders:
        return True
    return not file.startswith("<") and folders.isdisjoint({_ENGINE, *_LIBRARIES})


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The frames of the traceback that are in the game's code, and not in Tumble or a library."""
    frames = traceback.TracebackException.from_exception(error).stack
    return [frame for frame in frames if _is_own(frame.filename)]


def describe(error: BaseException) -> str:
    """The message, after the game's own frames, and before the system and the tick that it happened in.

    Any that is neither a TumbleError nor from the game's code is a bug, and keeps its whole traceback.
    """
    add_hint(error)
    if isinstance(error, LevelError):
        return str(error)
    frames, notes = own_frames(error), getattr(error, "__notes__", [])
    if isinstance(error, TumbleError | KernelError):
        ending = [f"{line}\n" for line in (error, *notes)]
    elif frames:
        ending = traceback.format_exception_only(error)
    else:
        return "".join(traceback.format_exception(error)).rstrip()
    return "".join([*traceback.StackSummary.from_list(frames).format(), *ending]).rstrip()


def listing(values: Mapping[str, object]) -> str:
    """Vars or settings, on one line."""
    return ", ".join(f"{name}={show(value)}" for name, value in values.items())
