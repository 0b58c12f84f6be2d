"""Runs an exported game, once the page has unpacked it."""

import gc
import logging
import os
import sys
from pathlib import Path

import tumble_page

from tumble.core.errors import GameError
from tumble.levels.report import describe
from tumble.window.play import play
from tumble.window.saves import load_saved
from tumble.window.web.host import Playing, before_closing
from tumble.window.web.written_files import WrittenFiles


def _run_program(file: Path) -> None:
    sys.argv, sys.path[0] = [str(file)], str(file.parent)
    # Not runpy, which takes the module away again when `play` unwinds the program.
    space = vars(sys.modules["__main__"])
    space["__file__"] = str(file)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), space)


def start(path: str, game_id: str, seed: str) -> None:
    """`path` is that of the first level, or of a Python program."""
    file = Path(path)
    os.chdir(file.parent)
    before_closing.append(WrittenFiles(game_id).keep)
    logging.basicConfig(level=logging.INFO, format="%(name)s: %(message)s", stream=sys.stdout)
    try:
        if file.suffix == ".py":
            _run_program(file)
        else:
            play(load_saved(file.name, int(seed)))
        raise GameError(f"{file.name} ended without playing anything. It should end with `play(world)`.")
    except Playing:
        # What has been loaded is put beyond the collector, whose full pass would drop frames.
        gc.freeze()
        gc.enable()
    except (Exception, SystemExit) as error:
        tumble_page.status.fail(describe(error))
