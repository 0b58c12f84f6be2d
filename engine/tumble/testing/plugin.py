"""The pytest plugin. Every pytest run loads it, so it imports the engine only inside what a game's tests use."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from tumble.world.world import World

MOST_WORLDS = 3
"""In one failure's report."""
_LOADED = pytest.StashKey[list["World"]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tumble").addoption(
        "--update-pictures", action="store_true", help="Store what match_picture sees, instead of comparing it."
    )


@pytest.fixture
def world() -> World:
    """An empty World, with the built-in systems."""
    from tumble.world.world import World

    return World()


@pytest.fixture
def load_level(request: pytest.FixtureRequest) -> Callable[..., World]:
    """`load_level(level, seed=0)`: a new World, from a bundled game's name or a level's path.

    The path is looked for in the test's folder, then in each folder above it up to pytest's root.
    """
    from tumble.levels import load

    loaded = request.node.stash.setdefault(_LOADED, [])
    outside = request.config.rootpath.parents
    folders = [request.path.parent, *(folder for folder in request.path.parents if folder not in outside)]

    def load_level(level: str | Path, seed: int = 0) -> World:
        __tracebackhide__ = True
        world = load(next((folder / level for folder in folders if (folder / level).is_file()), level), seed)
        loaded[:] = [world, *loaded][:MOST_WORLDS]
        return world

    return load_level


@pytest.fixture
def match_picture(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`match_picture(world, name=None, **options)`: compares with pictures/NAME.png in the test's folder.

    The name is the test's by default. The test is skipped on a machine that cannot draw.
    """
    from tumble.testing.pictures import assert_picture
    from tumble.window.desktop.display import NoDisplay

    def match_picture(world: World, name: str | None = None, **options: float) -> None:
        __tracebackhide__ = True
        name = name or re.sub(r"[^\w-]+", ".", f"{request.path.stem}.{request.node.name}").strip(".")
        path = request.path.parent / "pictures" / f"{name.removesuffix('.png')}.png"
        try:
            assert_picture(world, path, update=request.config.getoption("--update-pictures"), **options)
        except NoDisplay as error:
            pytest.skip(str(error))

    return match_picture


class ReplayItem(pytest.Item):
    """Passes if the run goes as it was recorded."""

    def runtest(self) -> None:
        from tumble.testing.player import Player
        from tumble.testing.replay import Replay

        player = Player(Replay.read(self.path))
        self.stash[_LOADED] = [player.world]
        player.verify()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: object = None) -> str:
        from tumble.levels import describe

        return describe(excinfo.value)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


class ReplayFile(pytest.File):
    def collect(self) -> list[ReplayItem]:
        return [ReplayItem.from_parent(self, name="replay")]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ReplayFile | None:
    """Other programs write .replay files too, so the first line must name Tumble."""
    if file_path.suffix == ".replay":
        with suppress(OSError), file_path.open("rb") as file:
            if b"tumble" in file.readline(64):
                return ReplayFile.from_parent(parent, path=file_path)
    return None


def _is_from_a_system(excinfo: pytest.ExceptionInfo[BaseException] | None) -> bool:
    return any(note.startswith("in system ") for note in getattr(excinfo and excinfo.value, "__notes__", ()))


def _show_own_frames(excinfo: pytest.ExceptionInfo[BaseException]) -> None:
    """Where the game's own code is at fault, the engine's frames are only in the way."""
    from tumble.core.error_hints import add_hint

    add_hint(excinfo.value)
    for names in (entry.frame.f_globals for entry in excinfo.traceback):
        if str(names.get("__name__")).startswith("tumble."):
            names.setdefault("__tracebackhide__", _is_from_a_system)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Adds the state of a failed test's worlds to its report, however they were made."""
    if call.excinfo and "tumble.world.world" in sys.modules:
        _show_own_frames(call.excinfo)
    result = yield
    if result.failed and call.excinfo and "tumble.world.world" in sys.modules:
        from tumble.core.entity import Entity
        from tumble.testing.report import report
        from tumble.world.world import World

        scopes = [*(entry.locals for entry in reversed(call.excinfo.traceback)), getattr(item, "funcargs", {})]
        values: list[Any] = [value for scope in scopes for value in scope.values()] + item.stash.get(_LOADED, [])
        entities = [value for value in values if issubclass(type(value), Entity)]
        for world in list(dict.fromkeys(value for value in values if issubclass(type(value), World)))[:MOST_WORLDS]:
            try:
                text = report(world, entities)
            except Exception as error:  # A component's own repr may fail, and pytest stops if a hook does.
                text = f"cannot describe the world: {error!r}"
            result.sections.append(("Tumble world", text))
    if call.when == "teardown" and _LOADED in item.stash:
        del item.stash[_LOADED]
    return result
