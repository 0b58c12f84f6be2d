"""Checks a game, and gathers the files that it can reach."""

import os
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tumble.core.errors import Fault, LevelError, Place, TumbleError
from tumble.core.files import shown
from tumble.export.checks import Target, code_faults, name_faults
from tumble.export.imports import modules_of
from tumble.export.left_out import LeftOut, is_unrelated
from tumble.export.matching import Match
from tumble.export.mentions import from_glob
from tumble.export.reach import Reach
from tumble.export.trial import try_game
from tumble.levels.library import locate

__all__ = ["Game", "Target", "gather"]


@dataclass(frozen=True)
class Game:
    title: str
    id: str
    """Its first level's, or else one made from its folder, file and title."""
    root: Path
    """The innermost folder that holds all of its files."""
    start: Path
    """The first level, or the Python program. Like `files` and `icon`, it is relative to `root`."""
    files: tuple[Path, ...]
    icon: Path | None = None
    imports: tuple[str, ...] = ()
    """The modules that it needs, other than its own and those that the engine always does."""
    left_out: Mapping[Path, LeftOut] = field(default_factory=dict)
    """Files that it might name, and that were not taken."""
    has_id: bool = False
    """Whether `id` is the author's own."""

    def copy_to(self, folder: Path) -> None:
        for file in self.files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.root / file, folder / file)


def gather(level: str | Path, target: Target, include: Iterable[str] = ()) -> Game:
    """From a level's file, a bundled game's name or a Python program, with the files that fit the globs of `include`.

    It runs the game's Python. Raises LevelError with every fault, or TumbleError if the game does not start.
    """
    written = Path(level) if Path(level).suffix == ".py" else locate(level)
    if not os.path.isfile(written):
        raise LevelError(Fault(Place(written), "there is no such file. Check the spelling."))
    reach = Reach(written.resolve())
    for pattern in include:
        _include(reach, pattern)
    _follow(reach, target, written)
    if reach.python:
        _take_what_it_opens(reach)
        _follow(reach, target, written)

    files = sorted(reach.files())
    root = _root_of(files)
    imports = {name for wanted in reach.outside_imports for name in modules_of(wanted)}
    imports |= {"numba" for file in reach.python if file.compiled} | {"zstandard" for _ in reach.zstd_maps}
    game = Game(
        title="",
        id="",
        root=root,
        start=reach.start.relative_to(root),
        files=tuple(file.relative_to(root) for file in files),
        imports=tuple(sorted(imports)),
        left_out={Path(os.path.relpath(file, root)): why for file, why in reach.left_out().items()},
    )
    return _tried_alone(game, [file.relative_to(root) for file in reach.levels if file in files])


def _include(reach: Reach, pattern: str) -> None:
    glob = from_glob(pattern)
    found = [match for text in (glob, from_glob(f"{pattern}/**")) for match in reach.matcher.listed(text)]
    if not found:
        raise TumbleError(f"--include {pattern} fits no file. It starts from the game's folder, {reach.start.parent}.")
    for match in found:
        if match.file.name == Path(pattern).name:
            reach.take(match.file)
        else:
            reach.offer(match, Place(Path("--include")))


def _follow(reach: Reach, target: Target, written: Path) -> None:
    reach.follow()
    if faults := dict.fromkeys([*reach.faults(), *code_faults(reach, target), *name_faults(reach.files())]):
        raise LevelError(*(_presented(fault, written) for fault in faults))


def _presented(fault: Fault, written: Path) -> Fault:
    """With its line's text, and with its path written as the game's was."""
    file, line = fault.place.file, fault.place.line
    lines = file.read_text("utf-8", "replace").split("\n") if line and not fault.source else []
    source = fault.source or "".join(lines[line - 1 : line])
    return replace(fault, place=replace(fault.place, file=shown(file, written)), source=source)


def _take_what_it_opens(reach: Reach) -> None:
    """Finds the names that it computes as it starts, in ways that reading its code cannot follow."""
    trial, home = try_game(reach.start), reach.start.parent
    if trial.error:
        raise TumbleError(f"{trial.error}\nThe game was started in {home}, as an export of it would be.")
    for file in map(Path, trial.used):
        reach.take(file, is_level=str(file) == trial.level)
    for file in map(Path, trial.opened):
        inner = [path for path in (file, *file.parents) if path.is_relative_to(home) and path != home]
        if inner and file.is_file() and not any(map(is_unrelated, inner)):
            reach.offer(Match(file), Place(reach.start))


def _root_of(files: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath([file.parent for file in files]))
    except ValueError:
        raise TumbleError("the game has files on more than one drive. Put them all in its folder.") from None


def _tried_alone(game: Game, levels: list[Path]) -> Game:
    """Starts a copy that has nothing but the game's files, as a player's has, and takes its title and icon."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, game.root.name).resolve()
        try:
            game.copy_to(copy)
        except OSError as error:
            raise TumbleError(f"cannot copy {error.filename}: {error.strerror}. Nothing was exported.") from None
        trial = try_game(copy / game.start, [copy / level for level in levels], within=copy)
    if trial.error:
        cause = trial.error.replace(str(copy), str(game.root))
        cure = "If one was left out, add it with --include."
        raise TumbleError(f"{cause}\nThe game does not start from a copy of its files, as a player would have. {cure}")
    start = game.root / game.start
    name = trial.id or f"{start.parent.name}/{start.name}/{trial.title}"
    icon = Path(trial.icon).relative_to(copy) if trial.icon else None
    return replace(game, title=trial.title, id=name, icon=icon, has_id=bool(trial.id))
