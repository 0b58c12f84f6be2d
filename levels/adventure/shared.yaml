# What every room has.
title: The Lamp of Wick
icon: ../art/adventure/icon.png
menu:
  image: ../art/adventure/title.png
  continue: true
  subtitle: "Arrows: walk     Space: sword     E: talk"
include: [scenery.yaml, hero.yaml, pickups.yaml, enemies.yaml, hud.yaml]
pixel_art: true
y_sort: true
background: "#120f2b"
camera: {follow: player, size: [960, 576], zoom: 3, dead_zone: [16, 12]}

controls:
  left: [left, a, pad1_left]
  right: [right, d, pad1_right]
  up: [up, w, pad1_up]
  down: [down, s, pad1_down]
  swing: [space, pad1_x]
  talk: [e, enter, pad1_a]

# The story so far. Every var goes through every door, and into the saved game.
vars:
  goal: Ask Bram for the mill key
  gossip: ""
  asked: false
  hens: 0
  found_marge: false
  found_peck: false
  found_gerald: false
  has_key: false
  has_lantern: false
  mill_open: false
  cellar_open: false
  braziers: 0
  minutes: 0
  seconds: 0
  won: 0

dialogue:
  image: ../art/adventure/frame.png
  scale: 3
  size: 22
  speed: 70
  keys: e
  sound: {beep: 330, wave: triangle, duration: 0.04, volume: 0.5}
  portraits:
    Pip: ../art/adventure/pip_face.png
    Granny Tallow: ../art/adventure/granny_face.png
    Bram: ../art/adventure/bram_face.png
    Tansy: ../art/adventure/tansy_face.png
    Mr Puddock: ../art/adventure/puddock_face.png
    Marge: ../art/adventure/hen_face.png
    Peck: ../art/adventure/hen_face.png
    Gerald: ../art/adventure/hen_face.png
    The Duchess: ../art/adventure/duchess_face.png

prefabs:
  villager:
    tag: talker
    hitbox: [12, 10]
    solid: true
    sprite: {image: ../art/adventure/villagers.png, frame_size: [16, 20], offset: [-2, -9]}
    animation: {every: 0.6}
  sign: {use: thing, tag: talker, sprite: {frame: 3}}
  prompt: {use: item, sprite: {frame: 6}, position: [0, -22], layer: 2, tween: {move: [0, -2], duration: 0.4, then: reverse}}
  hen:
    hitbox: [12, 10]
    sprite: {image: ../art/adventure/hen.png, frame_size: [16, 20], offset: [-2, -9]}
    animation: {frames: [0, 0, 0, 1, 0, 1], every: {between: [0.18, 0.3]}}

rules:
  - {when: start, do: save_game}
  - {when: {every: 1}, if: {won: 0}, do: {add: {seconds: 1}}}
  - {when: {var: {seconds: 60}}, do: {add: {minutes: 1, seconds: -60}}}
  - {when: {near: [player, talker]}, do: [{destroy: prompt}, {spawn: {use: prompt, at: talker, lifetime: 1.6}}]}
  - {when: {press: talk}, do: {destroy: prompt}}
