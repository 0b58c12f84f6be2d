from pathlib import Path

import pytest

import tumble


@pytest.fixture
def shop_file():
    return Path(__file__).parents[2] / "docs/examples/interface/shop.yaml"


@pytest.fixture
def shop(shop_file):
    return tumble.load(shop_file)


@pytest.fixture
def taps():
    """Taps each key in a tick of its own, and returns the name of what then has the focus."""

    def tap(world, *keys):
        for key in keys:
            world.tap(key)
            world.step()
        return world.focus and world.focus.name

    return tap
