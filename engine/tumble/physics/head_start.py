"""Compiles the largest kernel in a second process, so that a first launch uses two cores."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tumble.physics.jit import while_compiling


@contextmanager
def head_start() -> Iterator[None]:
    """If anything in the block has to be compiled, the kernel that moves bodies is in the cache by its end."""
    others: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        # In a packaged game, `sys.executable` is the game itself.
        if not others and not getattr(sys, "frozen", False):
            # If this fails, nothing is lost but time: the kernel is compiled here when it is needed.
            with suppress(OSError):
                code = "import tumble; tumble.World().space.load_mover()"
                others.append(subprocess.Popen([sys.executable, "-P", "-c", code], stderr=subprocess.DEVNULL))

    while_compiling.insert(0, start)
    try:
        yield
        while others and others[0].poll() is None:
            for watcher in while_compiling:
                watcher()
            with suppress(subprocess.TimeoutExpired):
                others[0].wait(0.1)
    finally:
        while_compiling.remove(start)
        for other in others:
            other.kill()
            other.wait()
