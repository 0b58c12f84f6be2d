"""A bundled game, started as a player would and played with real key and mouse events."""

import numpy as np

RED, GREEN = (255, 0, 0), (0, 255, 0)


def test_click_ball_is_clicked_red_and_restarted_with_a_key(desktop):
    process, window = desktop.launch("-m", "tumble", "play", "click_ball", title="Click ball")

    def find(color):
        """The middle of the ball, if it shows in this colour."""
        ys, xs = (np.asarray(desktop.picture(window)) == color).all(axis=2).nonzero()
        return len(xs) > 300 and (round(xs.mean()), round(ys.mean()))

    def chase():
        # The ball moves on while the picture is read, so a click can miss.
        if place := find(GREEN):
            desktop.xdotool("mousemove", "--window", window, *place, "click", 1)
        return find(RED)

    desktop.wait_for(lambda: find(GREEN))
    desktop.wait_for(chase, 30)
    desktop.xdotool("key", "r")
    desktop.wait_for(lambda: find(GREEN), 30)
    desktop.xdotool("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()
