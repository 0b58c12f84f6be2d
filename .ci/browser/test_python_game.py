"""A game in one Python file, in a browser."""

import shutil
from pathlib import Path

FIRST = Path(__file__).parents[2] / "docs/examples/first"


def test_the_first_game_scores_at_a_click_and_starts_again_from_its_save(site, new_tab, write, tmp_path):
    shutil.copy(FIRST / "alien.png", tmp_path)
    game = (FIRST / "alien.py").read_text().replace("(120, 0)", "(0, 0)").replace("vars=", 'save="score", vars=')
    game = game.replace("tumble.play(", 'world.vars["at_launch"] = world.vars["score"]\ntumble.play(')
    tab, url = new_tab(size=(640, 480)), site.add(write(game, "alien.py"))
    tab.open(url).page.mouse.click(132, 232)
    tab.until("world.vars['score'] == 1")
    tab.page.wait_for_function("JSON.stringify(localStorage).includes('score')")
    tab.open(url).until("world.vars['at_launch'] == 1")
    tab.picture()
