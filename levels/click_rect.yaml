id: tumble-click-rect
title: Click rectangle
size: [500, 500]
background: white
systems: ../games/hit_detection.py
vars: {color: red}

entities:
  - name: rect
    position: [250, 250]
    velocity: [78, -166.2]  # (1.3, -2.77) px a tick
    rebound: {low: 0, high: 499}
    hitbox: [75, 50]
    shape: {fill: "{color}"}

  - position: [250, 470]
    text: {text: "Click the rectangle     Esc: pause", size: 18, align: center, color: dimgray}

rules:
  # Each `if` sees the vars as they were before the click, so the second rule does not undo the first.
  - when: {click: rect}
    if: {color: red}
    do: [{set: {color: lime}}, {play: {beep: 660, wave: triangle}}]

  - when: {click: rect}
    if: {color: lime}
    do: [{set: {color: red}}, {play: {beep: 440, wave: triangle}}]
