import textwrap

import pytest

import tumble
from tumble.levels import read_level


@pytest.fixture
def write(tmp_path):
    """Writes a file in the test's folder, by default the level, and returns its path."""

    def write(text, name="level.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text, seed=0: tumble.load(write(text), seed)


@pytest.fixture
def faults(write):
    """The faults of a level, each as `line:column: message`."""

    def faults(text):
        with pytest.raises(tumble.LevelError) as caught:
            read_level(write(text))
        return [f"{f.place.line}:{f.place.column}: {f.message}" for f in caught.value.faults]

    return faults
