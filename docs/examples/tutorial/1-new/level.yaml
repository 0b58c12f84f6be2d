# yaml-language-server: $schema=level.schema.json
id: mygame-7f3a9c  # names the save, so keep it as it is
title: My game
background: "#27305a"
vars: {score: 0, won: 0}

controls:
  left: [left, a]
  right: [right, d]
  jump: [space, up, w]
  again: r

prefabs:
  ground: {hitbox: [32, 32], solid: true, shape: {fill: "#171b36"}}
  grass: {use: ground, shape: {fill: "#4fbf8b", corner_radius: 4}}
  ledge:
    hitbox: [32, 10]
    solid: one_way
    shape: {fill: "#8f9bdc", corner_radius: 4}
  lava:
    hitbox: {size: [32, 22], offset: [0, 10]}
    shape: {fill: "#ff5d5d"}
    particles: {count: 4, color: "#ffb05d", speed: 60, spread: 70}
  coin:
    hitbox: {radius: 8, offset: [8, 10]}
    shape: {fill: gold, outline: "#fff3b0", outline_width: 2}
    tween: {move: [0, -5], duration: 0.7, then: reverse}

map:                      # the level is as large as its map
  tile: 32
  legend: {"#": ground, "=": grass, "-": ledge, "~": lava, o: coin}
  rows: |
    ....................
    ....................
    ....................
    ....................
    .................o..
    ................----
    ........o...o.......
    ...........---......
    ....o...............
    =======~~=====~~====
    ####################

entities:
  - {position: [380, 36], shape: {radius: 28, fill: "#e8ecff"}, layer: {order: -1, parallax: 0}}
  - {position: [-60, 180], shape: {radius: 170, fill: "#2f3a6c"}, layer: {order: -1, parallax: 0.2}}
  - {position: [210, 150], shape: {radius: 260, fill: "#35427a"}, layer: {order: -1, parallax: 0.2}}
  - name: player
    position: [40, 260]
    hitbox: [20, 28]
    shape: {fill: "#6fd6ff", corner_radius: 6, outline: white, outline_width: 2}
    gravity: 1200
    body: slide
    edges: {left: clamp, right: clamp}
    move: {speed: 180, left: left, right: right}
    jump: {action: jump, height: 80}
  - {text: "Coins: {score}", position: [14, 10], hud: true}
  - {text: {text: Arrows to run and space to jump, size: 14, color: "#aab3e8"}, position: [14, 38], hud: true}
  - text: {text: You win! Press R to play again., size: 28, align: center}
    position: [320, 100]
    hud: true
    look: {visible: "{won}"}

rules:
  - when: {touch: [player, coin]}
    do:
      - burst: {at: coin, color: gold}
      - play: {beep: 880, to: 1320, volume: 0.3}
      - destroy: coin
      - add: {score: 1}
  - when: {touch: [player, lava]}
    do: [shake, restart]
  - when: {none: coin}
    do: {set: {won: 1}}
  - when: {press: again}
    do: restart
