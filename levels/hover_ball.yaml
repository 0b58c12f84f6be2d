id: tumble-hover-ball
title: Hover ball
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
    hover: {over: red, away: lime}

  - position: [250, 470]
    text: {text: "Point at the ball     Esc: pause", size: 18, align: center, color: dimgray}
