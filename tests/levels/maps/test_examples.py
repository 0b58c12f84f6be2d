import re
from pathlib import Path

import pytest

import tumble

EXAMPLES = Path(__file__).with_name("examples")


def test_the_manual_shows_the_example_files():
    manual = (Path(__file__).parents[3] / "docs" / "maps.md").read_text()
    shown = set(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL))
    assert shown == {path.read_text() for path in EXAMPLES.glob("*.yaml")}


def test_the_rows_hold_two_coins():
    assert [coin.position for coin in tumble.load(EXAMPLES / "rows.yaml").tagged("coin")] == [(36, 4), (84, 4)]


@pytest.mark.parametrize("name", ["cave.tmx", "cave.tmj"])
def test_the_player_walks_over_the_hill_to_the_spikes(studio, name):
    world = studio.load(
        (EXAMPLES / "cave.yaml")
        .read_text()
        .replace("cave.tmx", f"'{EXAMPLES / name}'")
        .replace("hero.json", f"'{EXAMPLES / 'hero.json'}'")
    )
    player, heights = world["player"], []
    world.press("right")
    while player.alive and world.tick < 200:
        heights.append(player.position.y)
        world.step()
    assert (heights[1], min(heights), heights[-1], player.alive) == (36, 20, 36, False)
