"""A cut-scene and its dialogue, played by touch and checked against the desktop."""

from pathlib import Path

import tumble
from tumble.testing import step_until

VILLAGE = Path(__file__).parents[2] / "docs/examples/sequences/village.yaml"


def test_a_dialogue_is_read_and_answered_by_touch(site, new_tab):
    tab = new_tab((640, 360), is_mobile=True, has_touch=True, device_scale_factor=2).open(site.add(VILLAGE))
    tab.python("world.tap('use')")
    for _ in range(2):
        tab.until("world.dialogue and not world.dialogue.is_typing")
        text = tab.python("world.dialogue.text")
        tab.page.touchscreen.tap(320, 100)
        tab.until(f"not world.dialogue or world.dialogue.text != {text!r}")
    tab.until("world.dialogue.choices and not world.dialogue.is_typing")
    tab.page.wait_for_selector("#controls .pad", state="detached")
    tab.picture()
    left, top, width, height = tab.python("list(world.dialogue.layout.choices(['Yes', 'No'], 0)[1][0])")
    tab.page.touchscreen.tap(left + width / 2, top + height / 2)
    tab.until("world.vars['quest']")


def test_a_cutscene_has_the_desktop_s_digest(site, new_tab):
    world = tumble.load(VILLAGE)
    world.tap("use")
    world.step()
    world.answer()
    world.step()
    ticks = step_until(world, lambda: world.dialogue)
    digest = (
        new_tab()
        .open(site.add(VILLAGE))
        .python(f"""
        import tumble
        other = tumble.load("village.yaml")
        other.tap("use"); other.step(); other.answer(); other.step({ticks + 1})
        other.digest()
    """)
    )
    assert digest == world.digest()
