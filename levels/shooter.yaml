id: tumble-shooter
title: Shooter
size: [640, 480]
music: sound/space.wav
vars: {score: 0, health: 100, game_over: false}

controls:
  left: [left, pad1_left]
  right: [right, pad1_right]
  up: [up, pad1_up]
  down: [down, pad1_down]
  fire: [space, pad1_a]
  again: [enter, pad1_b]

prefabs:
  shot: {hitbox: [15, 7], shape: {corner_radius: 3, outline: black, outline_width: 2}}
  missile: {use: shot, velocity: [1200, 0], shape: {fill: white}, edges: {right: destroy}}  # 20 px a tick
  enemy_missile:
    use: shot
    velocity: [-1200, 0]
    shape: {fill: red}
    edges: {left: destroy, bounds: [15, 0, 640, 480]}  # its right end passes 15 as its x passes 0
  enemy:
    position: [0, {between: [40, 410]}]
    velocity: [-240, 0]
    hitbox: [56, 40]
    sprite: art/shooter/enemy.png
    spawner: {prefab: enemy_missile, every: 31 ticks, offset: [-25, 2]}
    edges: {left: destroy, bounds: [-44, 0, 640, 480]}  # likewise, as its x passes -100
  explosion:
    sprite: {image: art/shooter/explosion.png, frame_size: [64, 64], offset: [-4, -12]}
    animation: {frames: 15, every: 1 tick, then: destroy}
  writing: {hud: true, text: {color: white, align: center, outline: black}}

entities:
  - {name: background, backdrop: {image: art/shooter/space.png, scroll: [-40, 0]}}
  - {backdrop: {image: art/shooter/stars.png, scroll: [-140, 0]}}
  - {position: [640, 0], spawner: {prefab: enemy, every: 61 ticks}}
  - {name: last_stretch, position: [-175, 0], hitbox: [200, 480]}  # a shot from here would start below x = 0
  - name: hero
    position: [40, 220]
    hitbox: [60, 41]
    sprite: art/shooter/hero.png
    move: {speed: 300, left: left, right: right, up: up, down: down}
    edges: clamp
    spawner: {prefab: missile, every: 8 ticks, offset: [57, 17], while_held: fire}

  - {hud: true, position: [16, 16], bar: {value: "{health}", max: 100, size: [160, 14]}}
  - {use: writing, position: [624, 8], text: {text: "Score: {score}", size: 24, bold: true, align: right}}
  - {use: writing, position: [320, 454], text: {text: "Arrows: fly     Space: fire     Esc: pause", size: 16}}

rules:
  - when: {spawned: missile}
    do: [{play: {file: sound/shoot.wav, volume: 0.4}}]

  - when: {touch: [enemy, last_stretch]}
    do: [{change: {enemy: {spawner: false}}}]

  - when: {touch: [missile, enemy]}
    do: [{spawn: {use: explosion, at: enemy}}, {destroy: enemy}, {destroy: missile}, {add: {score: 1}},
         {play: sound/explode.wav}]

  - when: {touch: [hero, enemy]}
    do: [{spawn: {use: explosion, at: enemy}}, {destroy: enemy}, {add: {health: -10}}, {flash: hero}, shake,
         {play: sound/explode.wav}]

  - when: {touch: [hero, enemy_missile]}
    do: [{destroy: enemy_missile}, {add: {health: -3}}, {flash: hero}, {play: sound/hurt.wav}]

  - when: {var: {health: {at_most: 0}}}
    do:
      - set: {health: 0, game_over: true}
      - change: {hero: {look: {visible: false}}}
      - burst: {at: hero, count: 120, color: gold, end_color: red, size: 9, speed: 260, life: 1}
      - spawn: {use: writing, position: [320, 170], text: {text: Game over, size: 56, bold: true}}
      - spawn: {use: writing, position: [320, 250], text: {text: Press Enter to play again, size: 22}}
      - play: sound/lose.wav
      - freeze

  - when: {press: again}
    if: {game_over: true}
    do: [restart]
