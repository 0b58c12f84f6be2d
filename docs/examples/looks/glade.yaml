y_sort: true
darkness: "{night}"
background: "#8fa877"
vars: {night: 0.85}

prefabs:
  path: {shape: {fill: "#d9c49a", size: [32, 32]}}
  wall: {solid: true, shape: {fill: "#8d8a99", outline: "#5d5a69", size: [32, 32]}}
  tree:
    solid: true
    hitbox: {size: [12, 8], offset: [10, 24]}
    shape:
      fill: "#2f7a48"
      outline: "#17402a"
      outline_width: 2
      points: [[16, -36], [34, -6], [26, -6], [42, 22], [21, 22], [21, 32], [11, 32], [11, 22], [-10, 22], [6, -6], [-2, -6]]
  fire:
    shape: {fill: gold, outline: orangered, points: [[16, 4], [26, 22], [16, 28], [6, 22]]}
    light: {radius: 110, color: orange, strength: 2, flicker: 0.1}
  crystal:
    shape: {fill: white, points: [[16, 4], [22, 16], [16, 28], [10, 16]]}
    light: {radius: 80, color: deepskyblue, strength: 1.5}

map:
  legend: {_: path, W: wall, T: tree, f: fire, c: crystal}
  rows: |
    ...............
    .T...WWWWW...T.
    ..T..W.f.W..T..
    .......__....c.
    _______________
    ...T...__..T...
    .c..T..__...f..
    ..T....__.T..T.
    .......__......

entities:
  - name: player
    position: [128, 130]
    shape: {fill: tomato, size: [18, 30], offset: [0, -20], corner_radius: 6}
    hitbox: [18, 10]
    body: slide
    move: {speed: 120, left: left, right: right, up: up, down: down}
    light: 90
  - name: sword
    attach: {to: player, offset: [16, -2]}
    shape: {points: [[0, 0], [24, 0]], outline: silver, outline_width: 3}
    look: {pivot: [0, 0], angle: -50}
  - {hud: true, position: [8, 4], text: {text: "Space: dawn", color: white}}

rules:
  - {when: {press: space}, do: {set: {night: 0}}}
