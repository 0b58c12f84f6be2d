# As many sorts of state as will fit in a small level. It goes to den.yaml, which comes back.
size: [320, 160]
systems: pack.py
vars: {score: 0}
settings:
  speed: {default: 120, min: 60, max: 240}
controls: {left: left, right: right, jump: space}
camera: {follow: player, size: [200, 100]}
prefabs:
  pup: {hitbox: [4, 4], shape: {fill: white}}
  drop: {hitbox: {radius: 3}, gravity: 300, body: bounce, lifetime: 1.5, velocity: [{between: [-80, 80]}, 0]}
  wall: {hitbox: [16, 16], solid: true}
  crate: {use: wall}
map:
  tile: 16
  legend: {"=": wall, "#": crate}
  rows: |
    ....................
    ....................
    ....................
    ....................
    ....................
    ....................
    ....................
    =..................=
    =#...#.....#.......=
    ====================
entities:
  - {name: player, position: [50, 120], hitbox: [10, 10], gravity: 900, leader: true, edges: clamp,
     move: {speed: "{speed}", left: left, right: right}, jump: {action: jump, height: 40},
     health: {points: 3, invulnerable: 0.3}}
  - {position: [100, 20], spawner: {prefab: drop, every: 0.2}}
  - {position: [110, 100], hitbox: [30, 4], solid: one_way, path: {points: [[40, 20]]}}
  - {tag: guard, position: [120, 130], hitbox: [10, 10], gravity: 900, patrol: {speed: 60}}
  - {text: "{score}", position: [4, 4], tween: {move: [0, 4], duration: 0.5, then: reverse}}
rules:
  - {when: {touch: [player, drop]}, do: [{add: {score: 1}}, {burst: {at: drop}}, shake]}
  - {when: {untouch: [drop, wall]}, do: {add: {score: 10}}}
  - {when: {touch: [player, crate]}, do: [{destroy: crate}, {freeze: 3 ticks}]}
  - {when: {touching: [player, guard]}, do: {hurt: player}}
  - {when: {destroyed: player}, do: restart}
  - {when: {click: drop}, do: {destroy: drop}}
  - {when: {every: 2.5}, do: {goto: {level: den.yaml, keep: score, fade: 0.1}}}
