"""Helpers for testing games: input, pictures, replays and a solver."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tumble.testing.drive import hold, run_system, step_until
    from tumble.testing.launch import relaunch
    from tumble.testing.pictures import assert_picture
    from tumble.testing.player import Diverged, Player, check_replay
    from tumble.testing.recorder import Recorder
    from tumble.testing.replay import Replay, ReplayError
    from tumble.testing.solver import Unsolved, solve

__all__ = [
    "Diverged", "Player", "Recorder", "Replay", "ReplayError", "Unsolved", "assert_picture", "check_replay", "hold",
    "relaunch", "run_system", "solve", "step_until",
]  # fmt: skip

_HOMES = {
    "drive": ("hold", "run_system", "step_until"),
    "launch": ("relaunch",),
    "pictures": ("assert_picture",),
    "player": ("Diverged", "Player", "check_replay"),
    "recorder": ("Recorder",),
    "replay": ("Replay", "ReplayError"),
    "solver": ("Unsolved", "solve"),
}

if not TYPE_CHECKING:
    # Every pytest run on the machine imports this package for its plugin, so the engine waits for first use.
    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tumble.testing.{home}"), name)
        raise AttributeError(f"module 'tumble.testing' has no attribute {name!r}")
