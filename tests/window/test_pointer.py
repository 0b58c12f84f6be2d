"""Real clicks, in a stretched window whose camera is zoomed and on the move."""

import numpy as np

LEVEL = """
title: Pointer test
size: [100000, 1000]
background: black
camera: {follow: player, size: [400, 300], zoom: 2, smoothing: 0}
prefabs:
  card: {shape: {size: [60, 8]}, velocity: [30, 0], look: {angle: 90}}
entities:
  - {name: player, position: [1100, 575], velocity: [30, 0]}
  - {use: card, position: [1040, 570], shape: {fill: [255, 0, 0]}, layer: 1}
  - {use: card, position: [1040, 570], shape: {fill: [0, 255, 0]}}
  - {tag: card, position: [650, 70], velocity: [15, 0],
     shape: {radius: 10, fill: [0, 0, 255]}, layer: {parallax: [0.5, 0]}}
  - {tag: card, position: [340, 10], hud: true, hitbox: [40, 20], shape: {fill: [255, 255, 0]}}
  - {tag: card, position: [200, 250], hud: true, text: {text: Quit, size: 30, color: [255, 0, 255], align: center}}
rules:
  - {when: {click: card}, do: {destroy: card}}
"""


def test_each_click_takes_what_the_window_shows_under_it(desktop, level_file):
    process, window = desktop.launch("-m", "tumble", "play", level_file(LEVEL), title="Pointer test")
    desktop.xdotool("windowsize", "--sync", window, 900, 450)

    def middle(color):
        found = np.argwhere((np.asarray(desktop.picture(window))[:, :, :3] == color).all(axis=2))
        return found.mean(axis=0).round().astype(int).tolist()[::-1] if len(found) else None

    desktop.wait_for(lambda: (middle((255, 255, 0)) or [0])[0] > 680, 30)
    for color in ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255, 0, 255)):
        x, y = desktop.wait_for(lambda color=color: middle(color), 30)
        desktop.xdotool("mousemove", "--window", window, x, y, "click", 1)
        desktop.wait_for(lambda color=color: not middle(color), 30)
    desktop.xdotool("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()
