id: tumble-asteroids
title: Asteroids
menu: {subtitle: Break every rock. Each wave brings one more.}
size: [800, 600]
systems: ../games/asteroids.py
music: {file: sound/space.wav, volume: 0.35}
vars: {score: 0, best: 0, lives: 3, wave: 1, rocks: 3}
save: best

controls:
  left: [left, a, pad1_left]
  right: [right, d, pad1_right]
  thrust: [up, w, pad1_b]
  fire: [space, pad1_a]
  again: [enter, pad1_x]

prefabs:
  drifting: {anchor: center, edges: wrap}
  shot: {use: drifting, hitbox: {radius: 3}, shape: {fill: "#b8f6ff"}, lifetime: 0.85}
  rock:
    use: drifting
    tween: {angle: {one_of: [-360, 360]}, duration: {between: [5.0, 12.0]}, ease: linear, then: loop}
  large:
    use: rock
    position: [{between: [0, 800]}, -40] # Out of sight, so that none appears on top of the ship.
    velocity: [{between: [-60, 60]}, {one_of: [-55, -40, 40, 55]}]
    sprite: art/asteroids/rock_large.png
    hitbox: {radius: 36}
  medium:
    use: rock
    velocity: [{between: [-90, 90]}, {one_of: [-80, -45, 45, 80]}]
    sprite: art/asteroids/rock_medium.png
    hitbox: {radius: 20}
  small:
    use: rock
    velocity: [{one_of: [-120, -60, 60, 120]}, {between: [-120, 120]}]
    sprite: art/asteroids/rock_small.png
    hitbox: {radius: 10}

  notice: {hud: true, text: {align: center, color: white, outline: "#141228"}}
  headline: {use: notice, position: [400, 170], text: {size: 52, bold: true}}
  banner:
    use: headline
    text: "Wave {wave}"
    look: {opacity: 0}
    tween: {opacity: 1, duration: 1, ease: out, then: reverse}
    lifetime: 2
  rock_maker: {spawner: {prefab: large, count: "{rocks}", first: 0.5, limit: 1}, lifetime: 1}

entities:
  - {backdrop: art/asteroids/space.png}
  - use: banner
  - use: rock_maker
  - name: ship
    use: drifting
    position: [400, 300]
    sprite: {image: art/asteroids/ship.png, frame_size: [32, 32]}
    look: {angle: -90}
    hitbox: {radius: 11}
    pilot: true
    health: {var: lives, invulnerable: 2.5}
    spawner: {prefab: shot, while_held: fire, every: 0.2, offset: [16, 0], speed: 560}
    particles:
      {while_held: thrust, count: 90, color: gold, end_color: crimson, offset: [-14, 0], angle: 180, spread: 30}
  - {use: notice, position: [14, 10], text: {text: "Score {score}", align: left, bold: true}}
  - {use: notice, position: [400, 10], text: {text: "Best {best}", color: gold}}
  - {use: notice, position: [786, 10], text: {text: "Ships {lives}", align: right, bold: true}}
  - use: notice
    position: [400, 574]
    text: {text: "Left, Right: turn     Up: thrust     Space: fire", size: 15, color: silver}

rules:
  - when: {spawned: shot}
    do: {play: {file: sound/shoot.wav, volume: 0.5}}

  - when: {touch: [shot, large]}
    do: [{add: {score: 20}}, {spawn: {use: medium, at: large, count: 2}}, {shake: {by: [3, 3]}}]
  - when: {touch: [shot, medium]}
    do: [{add: {score: 50}}, {spawn: {use: small, at: medium, count: 2}}]
  - when: {touch: [shot, small]}
    do: {add: {score: 100}}
  - when: {touch: [shot, rock]}
    do:
      - destroy: shot
      - destroy: rock
      - burst: {at: rock, count: 28, color: wheat, end_color: sienna, speed: 170, life: 0.7}
      - play: {file: sound/explode.wav, volume: 0.6}
  - when: {destroyed: rock}
    if: {score: {at_least: "{best}"}}
    do: {set: {best: "{score}"}}
  - when: {none: rock}
    do: [{add: {wave: 1, rocks: 1}}, {spawn: banner}, {spawn: rock_maker}, {play: sound/win.wav}]

  - when: {touching: [ship, rock]}
    do: {hurt: ship}
  - when: {hurt: ship}
    do:
      - burst: {at: ship, count: 90, color: white, end_color: orangered, size: 7, speed: 260, life: 1}
      - change: {ship: {position: [400, 300], velocity: [0, 0], look: {angle: -90}}}
      - play: sound/hurt.wav
      - shake: {by: [8, 8]}
  - when: {destroyed: ship}
    do:
      - spawn: {use: headline, text: Game over, tween: {move: [0, 50], duration: 0.7, ease: bounce}}
      - spawn: {use: notice, position: [400, 300], text: Press Enter to play again}
      - play: sound/lose.wav
  - when: {press: again}
    if: {lives: 0}
    do: {restart: {fade: 0.25}}
