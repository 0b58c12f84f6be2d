"""A bundled game, started as a player would and played with real key and mouse events."""

import numpy as np

RED, GREEN = (255, 0, 0), (0, 255, 0)


def test_click_ball_is_clicked_red_and_restarted_with_a_key(desktop):
    process, window = desktop.launch("-m", "tumble", "play", "click_ball", title="Click ball")

    def shows(color):
        return (np.asarray(desktop.picture(window)) == color).all(axis=2).sum() > 300

    def ambush():
        # Aiming at a picture misses on a slow machine, so this clicks away at where the ball is on tick 30.
        desktop.xdotool(
            "key", "r", "mousemove", "--window", window, 289, 167, "click", "--repeat", 30, "--delay", 30, 1
        )
        return shows(RED)

    desktop.wait_for(lambda: shows(GREEN))
    desktop.wait_for(ambush, 30)
    desktop.xdotool("key", "r")
    desktop.wait_for(lambda: shows(GREEN), 30)
    desktop.xdotool("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()
