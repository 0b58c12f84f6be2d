id: tumble-click-ball
title: Click ball
size: [500, 500]
background: white
systems: ../games/hit_detection.py

entities:
  - name: ball
    position: [250, 250]
    anchor: center
    velocity: [78, -166.2]  # (1.3, -2.77) px a tick
    rebound: {low: 0, high: 499}
    hitbox: {radius: 25}
    shape: {fill: lime}

  - position: [250, 470]
    text: {text: "Click the ball     R: start again     Esc: pause", size: 18, align: center, color: dimgray}

rules:
  - when: {click: ball}
    do: [{change: {ball: {shape: {fill: red}}}}, {play: {beep: 660, wave: triangle}}]

  - when: {press: r}
    do: [restart]
