import pytest

import tumble
from tumble.levels import read_level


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
