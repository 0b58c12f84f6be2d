"""Helpers for testing games: input, pictures, replays and a solver."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tumble.testing.drive import hold, run_system, step_until
    from tumble.testing.pictures import assert_picture

__all__ = ["assert_picture", "hold", "run_system", "step_until"]

_HOMES = {
    "assert_picture": "pictures",
    "hold": "drive",
    "run_system": "drive",
    "step_until": "drive",
}

if not TYPE_CHECKING:
    # Every pytest run on the machine imports this package for its plugin, so the engine waits for first use.
    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'tumble.testing' has no attribute {name!r}")
        return getattr(import_module(f"tumble.testing.{_HOMES[name]}"), name)
