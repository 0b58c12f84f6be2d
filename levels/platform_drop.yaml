id: tumble-platform-drop
title: Platform drop
size: [525, 600]
tick_rate: 50
background: white
systems: ../games/platform_drop.py
vars: {landed_on: "???"}

controls:
  left: [left, pad1_left]
  right: [right, pad1_right]

prefabs:
  platform: {hitbox: [337, 50], solid: true, shape: {outline: black}}

entities:
  - {name: platform1, use: platform, position: [143, 144], shape: {fill: brown}}
  - {name: platform2, use: platform, position: [20, 283], shape: {fill: orange}}
  - {name: platform3, use: platform, position: [143, 463], shape: {fill: red}}

  - name: player
    position: [307, 51]
    hitbox: [50, 50]
    shape: {fill: blue}
    body: slide
    gravity: {speed: 500}  # 10 px a tick
    move: {speed: 500, left: left, right: right}
    # Bounds hold the whole box, so x stays from 15 to 465, and past y = 500 it wraps to y = -50.
    edges: {left: clamp, right: clamp, bottom: wrap, bounds: [15, 0, 515, 500]}

  - name: label
    position: [20, 0]
    text: {text: "Landed on: {landed_on}", size: 28}

  - position: [262, 566]
    text: {text: "Left, Right: move     Esc: pause", size: 18, align: center, color: dimgray}

rules:
  - when: {touch: [player, platform], side: top}
    do: [{play: {beep: 220, to: 110, wave: triangle}}]
