title: Everything
size: [320, 240]
tick_rate: 60
background: [10, 20, 30]
pixel_art: true
camera: {follow: player, size: [320, 240], zoom: 2, dead_zone: [8, 8]}
menu: {subtitle: Hello}
vars: {score: 0, mode: calm, lives: 3, bag: [1, 2]}
save: [score]
settings:
  pace: {default: 100, min: 50, max: 200, step: 10}
  paint: red
  hard: false
  side: {default: left, choices: [left, right]}
controls: {hop: [space, w], fire: x}
x-shared: &base {hitbox: [8, 8], shape: {fill: "#ff8800", corner_radius: 2}}
prefabs:
  wall: {hitbox: [16, 16], solid: true, sprite: {image: sheet.png, frame_size: [8, 8], frame: 1}}
  coin: {<<: *base, tag: [loot, shiny], lifetime: {between: [2, 4]}}
  gem: {use: coin, shape: {fill: {one_of: [red, blue]}}, tween: {scale: 2, then: reverse}}
map:
  tile: 16
  legend: {"#": wall, o: coin}
  rows: |
    ..o..
    #####
entities:
  - name: player
    position: [0, 0]
    hitbox: {radius: 4}
    gravity: {pull: 900, max_speed: 600}
    body: slide
    edges: {default: clamp, bounds: [0, 0, 320, 240]}
    move: {speed: "{pace}", left: left, right: right}
    jump: {action: hop, height: 40}
    health: {var: lives, invulnerable: 8 ticks}
    sprite: {image: sheet.png, frame_size: [8, 8]}
    animation: {clips: {idle: [0], run: {frames: [1, 2], every: 0.2}}, face: right}
    spawner: {prefab: gem, while_held: fire, count: 2, speed: 50}
  - {use: gem, position: [{between: [0, 90]}, 8], velocity: {x: 1, y: 2}, patrol: 20}
  - {use: wall, path: {points: [[0, 9], [9, 9]]}, solid: {kind: one_way, blocks: player}}
  - {text: "Score: {score}", hud: true, look: {tint: "{paint}", visible: "{hard}"}, layer: 2}
  - {bar: {value: "{lives}", max: 3}, anchor: center, particles: {count: 5}, backdrop: sheet.png}
rules:
  - when: start
    if: {mode: calm, lives: {at_least: 1, at_most: "{pace}"}}
    do:
      - spawn: {use: coin, at: player, count: 2, tag: gift}
      - change: {gift: {shape: {fill: gold}, lifetime: false}}
      - set: {mode: wild, pace: 60}
      - add: {score: {between: [1, 3]}}
      - {flash: player, hurt: {who: player, by: 1}, burst: {at: player}}
  - when: {touch: [player, loot], side: top}
    do: [{destroy: loot}, {play: {beep: 440}}, shake, {freeze: 0.1}]
  - {when: {var: {lives: 0}}, do: {restart: {keep: score, fade: 0.2}}}
  - {when: {none: coin}, do: {goto: level.yaml}}
  - {when: {every: 1}, do: {spawn: gem}}
