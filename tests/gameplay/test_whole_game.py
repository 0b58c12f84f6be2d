"""One level with every word for whole games, played from end to end."""

import numpy as np
import soundfile
from PIL import Image

from tumble.testing import hold, relaunch, step_until

LEVEL = """
id: harbour-51c2
y_sort: true
darkness: 0.6
music: calm.ogg
menu: {image: art.png, continue: true}
vars: {coins: 12, fare: 5, solvent: true, captain: "", hired: false}
controls: {talk: e}
prefabs:
  crab:
    hitbox: [8, 8]
    body: slide
    health: 50
    chase: {who: player, speed: 30, within: 40}
    spacing: 10
    sprite: {image: art.png, frame_size: [8, 8]}
    animation: {clips: {idle: [0], wince: [1]}}
  lamp: {light: {radius: 50, color: gold}}
  trunk: {remember: true}
  gangway: {hitbox: [10, 10], portal: {level: ship.yaml, at: deck}}
  barrel: {hitbox: [10, 10], solid: true, body: slide, pushable: true}
  ticket: {shape: {size: [20, 20]}, draggable: true}
  pebble: {hitbox: [4, 4], lifetime: 1}
  sling: {spawner: {prefab: pebble, speed: 200, aim: crab, within: 90, limit: 1}}
  rope: {shape: {points: [[0, 0], [30, 40]], outline: tan}, look: {pivot: [0, 0]}}
entities:
  - {name: player, position: [100, 300], hitbox: [10, 10], body: slide, move: {speed: 120, right: right, down: down}}
  - {name: mate, position: [85, 300], hitbox: [10, 10]}
  - {name: quay, position: [140, 300], hitbox: [10, 10]}
  - {name: booth, position: [400, 200], shape: {size: [40, 40]}}
  - {use: barrel, position: [160, 300]}
  - {use: gangway, position: [140, 360]}
  - {use: crab, position: [500, 400]}
  - {use: sling, position: [440, 404]}
  - {use: ticket, position: [300, 200]}
  - {use: lamp, position: [120, 280]}
  - {use: rope, position: [10, 400]}
  - {use: trunk, position: [10, 300]}
  - {name: pay, hud: true, position: [10, 10], button: {text: "Fare: {fare}", size: [120, 30], enabled: "{solvent}"}}
  - {name: log, hud: true, position: [10, 60], text_input: {var: captain}}
  - {text: {text: The boat leaves when the tide turns, wrap: 120}}
rules:
  - when: {press: talk, near: [player, mate]}
    do:
      - walk: {who: player, to: quay}
      - wait: 0.1
      - camera: {to: gangway, over: 0.2}
      - say: [Ahoy., We are a hand short.]
      - ask: {text: "Sign on?", choices: {"Aye": {set: {hired: true}}, "Nay": {say: Suit yourself.}}}
      - save_game
  - when: {touch: [pebble, crab]}
    do: [{hurt: {who: crab, knock: 100}}, {animate: {who: crab, clip: wince}}, {destroy: pebble}]
  - {when: {click: pay}, do: {add: {coins: -5}}}
  - {when: {drop: [ticket, booth]}, do: [{destroy: ticket}, {destroy: trunk}]}
  - {when: {submit: log}, do: {music: {file: gale.ogg, fade: 1}}}
"""


def test_the_words_for_whole_games_work_together(play, tmp_path):
    Image.new("RGB", (16, 8)).save(tmp_path / "art.png")
    for name in ("calm.ogg", "gale.ogg"):
        soundfile.write(tmp_path / name, np.zeros(4410), 44_100)
    (tmp_path / "ship.yaml").write_text("entities: [{name: deck, position: [9, 9]}, {name: player, hitbox: [9, 9]}]")
    world = play(LEVEL)
    world.drag("ticket", "booth")
    world.step(6)
    for widget in ("pay", "log"):
        world.click(widget)
        world.step(2)
    world.type("Ines\n")
    world.step(100)
    assert world.music.music.file.endswith("gale.ogg") and world["crab"].position.x > 505

    world.focus = None
    world.tap("talk")
    for choice in (None, None, "Aye"):
        step_until(world, lambda: world.dialogue)
        world.answer(choice)
        world.step()
    step_until(world, lambda: world.saved_game)
    with hold(world, "down"):
        step_until(world, "level=ship")

    world = relaunch(world)
    world.load_game()
    assert (world.vars["coins"], world.vars["captain"], world.vars["hired"]) == (7, "Ines", True)
    assert world.count("trunk") == 0
    with hold(world, "right"):
        step_until(world, lambda: world["barrel"].position.x > 170)
