import textwrap
import warnings

import pytest
from click.testing import CliRunner

from tumble.cli import main


@pytest.fixture
def write(tmp_path):
    def write(text, name="game.py"):
        (tmp_path / name).write_text(textwrap.dedent(text).removeprefix("\n"), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def command():
    def command(*arguments):
        """What a `tumble` command has to say of a game: its errors and warnings."""
        with warnings.catch_warnings(record=True, action="always") as caught:
            result = CliRunner().invoke(main, list(map(str, arguments)))
        warned = [f"{each.filename}:{each.lineno}: {each.message}\n" for each in caught]
        return "".join([*warned, result.output if result.exit_code else ""])

    return command
