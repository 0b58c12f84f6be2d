"""Doors and saved games in a browser."""

from pathlib import Path

VILLAGE = Path(__file__).parents[2] / "docs/examples/rooms/village.yaml"


def test_continue_goes_on_in_the_room_that_was_saved(site, new_tab):
    tab, url = new_tab(), site.add(VILLAGE)
    tab.open(url).page.keyboard.press("Enter")
    tab.page.keyboard.down("ArrowRight")
    tab.until("world.level.path.stem == 'cave'")
    tab.page.keyboard.up("ArrowRight")
    tab.page.wait_for_function("JSON.stringify(localStorage).includes('cave.yaml')")
    tab.open(url).until("app.overlays[-1].rows[0].text == 'Continue'")
    tab.page.keyboard.press("Enter")
    tab.until("world.level.path.stem == 'cave' and not app.paused")
    assert tab.python("world['player'].position.x") == 6
