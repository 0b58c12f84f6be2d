"""Chooses the on-screen controls for a touch screen, from the actions and keys that the level uses."""

from typing import TypedDict

from tumble.core.keys import MOUSE
from tumble.ui.game_keys import names_used
from tumble.ui.navigation import DIRECTIONS, is_pad
from tumble.window.app import App
from tumble.window.controls import steering_keys
from tumble.window.key_labels import label
from tumble.window.menus.page import Page
from tumble.window.menus.settings import title_of


class Controls(TypedDict):
    pads: list[dict[str, str]]
    """For each direction pad, the key of each of its directions. There are two for two players."""
    buttons: list[tuple[str, str]]
    """Each a label and a key, the main one first."""


def _for_menu(app: App) -> Controls:
    """Rows are tapped, but those of a long page have to be scrolled to."""
    page = next((overlay for overlay in app.overlays[::-1] if overlay.modal), None)
    long = isinstance(page, Page) and 0 < len(page.boxes) < len(page.rows)
    return {"pads": [{"up": "up", "down": "down"}] if long else [], "buttons": []}


def touch_controls(app: App) -> Controls:
    if app.paused or not app.live:
        return _for_menu(app)
    world = app.world
    if dialogue := world.dialogue:
        # They would lie over the text.
        long = dialogue.choices and len(dialogue.layout.choices(dialogue.choices, 0)[1]) < len(dialogue.choices)
        return {"pads": [{"up": "up", "down": "down"}] if long else [], "buttons": []}
    written = {name: world.level.controls.get(name, (name,)) for name in names_used(world)}
    # A tap is the left button, so an action that has it needs no control. Nor does a key that an action covers.
    covered = {key for keys in world.level.controls.values() for key in keys} - {*world.level.controls}
    written = {name: keys for name, keys in written.items() if "mouse_left" not in keys and name not in covered}
    bound = {name: world.input.controls.get(name, (name,)) for name in written}
    key_of = {name: min(keys, key=lambda key: (key in MOUSE, is_pad(key))) for name, keys in bound.items() if keys}

    left = {name: written[name] for name in key_of}
    pads: list[dict[str, str]] = []
    for cluster in [*steering_keys(written), *([f"pad{n}_{way}" for way in DIRECTIONS] for n in (1, 2))]:
        pad = {}
        for way, key in zip(DIRECTIONS, cluster, strict=True):
            # Up may also jump, and a jump needs a button under the other thumb.
            name = next((name for name, keys in left.items() if key in keys and "space" not in keys), None)
            if name is not None and len(pads) < 2:
                pad[way] = key_of[name]
                del left[name]
        pads += [pad] if pad else []
    names = sorted(left, key=lambda name: "space" not in left[name])
    buttons = [(title_of(name) if name in world.level.controls else label(name), key_of[name]) for name in names]
    return {"pads": pads, "buttons": buttons}
