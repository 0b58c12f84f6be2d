size: [320, 128]
background: skyblue
vars: {coins: 0, won: 0}
controls: {left: left, right: right, jump: space}

prefabs:
  ground: {hitbox: [16, 16], solid: true, shape: {fill: sienna}}
  coin: {hitbox: {radius: 6}, shape: {fill: gold}}
  flag: {hitbox: [16, 16], shape: {fill: green}}

map:
  tile: 16
  legend: {"=": ground, o: coin, F: flag}
  rows: |
    ....................
    ....................
    ....................
    ....................
    ....................
    ....................
    ....o.............F.
    ========...=========

entities:
  - name: player
    position: [16, 96]
    hitbox: [12, 16]
    gravity: 900
    edges: {left: clamp, right: clamp, bottom: destroy}
    move: {speed: 120, left: left, right: right}
    jump: {action: jump, height: 40}
    shape: {fill: navy}

rules:
  - when: {touch: [player, coin]}
    do: [{destroy: coin}, {add: {coins: 1}}]
  - when: {touch: [player, flag]}
    do: {set: {won: 1}}
  - when: {destroyed: player}
    do: restart
