id: tumble-twin-rects
title: Twin rectangles
size: [500, 500]
background: white
systems: ../games/hit_detection.py
vars: {color: red}

prefabs:
  box:
    velocity: [78, -166.2]  # (1.3, -2.77) px a tick
    hitbox: [75, 50]
    shape: {fill: "{color}"}

entities:
  - {name: rect, use: box, position: [250, 250], rebound: {low: 0, high: 499}}
  - {name: twin, use: box, position: [325, 300], attach: {to: rect, offset: [75, 50]}}

  - position: [250, 470]
    text: {text: "Click either rectangle     Esc: pause", size: 18, align: center, color: dimgray}

rules:
  # Each `if` sees the vars as they were before the click, so the second rule does not undo the first.
  - when: {click: box}
    if: {color: red}
    do: [{set: {color: lime}}, {play: {beep: 660, wave: triangle}}]

  - when: {click: box}
    if: {color: lime}
    do: [{set: {color: red}}, {play: {beep: 440, wave: triangle}}]
