id: tumble-storm
title: Storm
menu: {subtitle: "Keep to the lanes, cross the arms under your shield, and shoot the eye"}
size: [1280, 720]
systems: ../games/storm.py
music: {file: sound/space.wav, volume: 0.4}
vars: {state: playing, score: 0, best: 0, lives: 3, boss_health: 300, charge: 1.0, shielded: false, won: 0}
save: best

controls:
  left: [left, a, pad1_left]
  right: [right, d, pad1_right]
  up: [up, w, pad1_up]
  down: [down, s, pad1_down]
  shield: [space, pad1_a]
  again: [enter, pad1_x]

prefabs:
  bullet:
    tag: danger
    anchor: center
    sprite: {image: art/storm/bullets.png, frame_size: [12, 12], size: [6, 6]}
    hitbox: {radius: 2}
    edges: destroy
  shot:
    anchor: center
    velocity: [0, -800]
    hitbox: [4, 22]
    shape: {fill: white, corner_radius: 2}
    edges: destroy
    layer: 1

  notice: {hud: true, text: {align: center, color: white, outline: "#141228"}}
  headline: {use: notice, position: [640, 300], text: {size: 72, bold: true}}

entities:
  - {backdrop: {image: art/storm/backdrop.png, scroll: [0, 25]}}
  - name: boss
    tag: danger
    position: [640, 250]
    anchor: center
    sprite: art/storm/boss.png
    hitbox: {radius: 44}
    health: {var: boss_health}
    storm: {turn: 9}
    layer: 2
  - name: ship
    position: [640, 620]
    anchor: center
    move: {speed: 230, left: left, right: right, up: up, down: down}
    layer: 2
    sprite: art/storm/ship.png
    hitbox: {radius: 3}
    edges: {default: clamp, bounds: [16, 56, 1264, 680]}
    health: {var: lives, invulnerable: 2}
    shield: {radius: 40}
    spawner: {prefab: shot, every: 0.12, offset: [0, -20]}
    particles: {count: 50, color: cyan, end_color: blue, offset: [0, 14], angle: 90, spread: 20, life: 0.3}

  - {shape: {size: [1280, 40], fill: "#0b0a1ad0"}, hud: true}
  - {use: notice, position: [14, 8], text: {text: "Score {score}     Best {best}", align: left}}
  - {position: [490, 13], bar: {value: "{boss_health}", max: 300, size: [300, 14], fill: crimson}, hud: true}
  - {use: notice, position: [1130, 8], text: {text: "Ships {lives}     Shield", align: right}}
  - {position: [1144, 13], bar: {value: "{charge}", size: [120, 14], fill: cyan}, hud: true}
  - {position: [0, 692], shape: {size: [1280, 28], fill: "#0b0a1ad0"}, hud: true}
  - {use: notice, position: [640, 696], text: {text: "Arrows: fly     Hold Space: shield", size: 16}}

rules:
  - when: {touch: [shot, boss]}
    do: [{destroy: shot}, {hurt: boss}, {add: {score: 50}}, {burst: {at: shot, count: 6, color: gold}}]
  - when: {var: {boss_health: 200}}
    do: [{change: {boss: {storm: {turn: -13}}}}, {flash: boss}, {play: sound/explode.wav}, shake]
  - when: {var: {boss_health: 100}}
    do:
      - change: {boss: {storm: {turn: 17}, path: {points: [[-120, 0], [120, 0]], speed: 30}}}
      - flash: boss
      - play: sound/explode.wav
      - shake

  - when: {var: {shielded: true}}
    do:
      - change: {ship: {shape: {radius: 40, fill: "#40e0ff30", outline: cyan, outline_width: 2}}}
      - play: {beep: 220, to: 660, wave: sine, duration: 0.2}
  - when: {var: {shielded: false}}
    do: {change: {ship: {shape: false}}}
  - when: {touching: [ship, danger], as_one: true}
    do: {hurt: ship}
  - when: {hurt: ship}
    do: [{burst: {at: ship, count: 60, size: 8, speed: 260}}, {play: sound/hurt.wav}, shake]

  - when: {destroyed: ship}
    do: [{set: {state: over}}, {spawn: {use: headline, text: Game over}}, {play: sound/lose.wav}]
  - when: {destroyed: boss}
    if: {state: playing}
    do:
      - set: {state: over, won: 1, shielded: false}
      - change: {ship: {health: false, spawner: false, shield: false}}
      - spawn: {use: headline, text: The storm is over}
      - burst: {at: boss, count: 1500, color: white, end_color: orangered, size: 12, speed: 700, life: 2}
      - shake: {by: [10, 10], times: 8}
      - play: sound/explode.wav
      - play: sound/win.wav
  - when: {var: {state: over}}
    do:
      - destroy: shot
      - spawn: {use: headline, position: [640, 400], text: {text: Press Enter to play again, size: 32}}
  - when: {var: {state: over}}
    if: {score: {at_least: "{best}"}}
    do: {set: {best: "{score}"}}
  - when: {press: again}
    if: {state: over}
    do: {restart: {fade: 0.25}}
