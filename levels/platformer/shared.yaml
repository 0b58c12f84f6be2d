# What the three stages have in common. Each adds its own scenery, map and way out.
title: Fox Trot
menu: {subtitle: "Find the keys, and reach the flag on the mountain"}
pixel_art: true
camera: {follow: player, size: [1200, 672], zoom: 3, dead_zone: [24, 48]}
music: {file: ../sound/meadow.wav, volume: 0.4}
vars: {coins: 0, health: 3, has_key: 0}

controls:
  left: [left, a, pad1_left]
  right: [right, d, pad1_right]
  jump: [space, up, w, pad1_a]
  drop: [down, s, pad1_down]

prefabs:
  hero:
    sprite: {image: ../art/platformer/hero.png, frame_size: [16, 16]}
    hitbox: {size: [10, 14], offset: [4, 2]}
    gravity: {pull: 900, max_speed: 360}
    edges: {left: clamp, right: clamp, bottom: destroy}
    move: {speed: 115, acceleration: 1100, left: left, right: right}
    jump: {action: jump, height: 54, drop: drop}
    health: {var: health, invulnerable: 1.2}
    layer: 2
    animation:
      face: right
      clips:
        idle: {frames: [0, 1], every: 0.5}
        run: {frames: [2, 3, 4, 5], every: 0.08}
        jump: {frames: [6]}
        fall: {frames: [7]}

  slime:
    tag: [enemy, danger]
    sprite: {image: ../art/platformer/slime.png, frame_size: [16, 16]}
    animation: {frames: 4, every: 0.15, face: right}
    hitbox: {size: [12, 10], offset: [2, 6]}
    gravity: 900
    patrol: {speed: 28}
  bat:
    tag: [enemy, danger]
    sprite: {image: ../art/platformer/bat.png, frame_size: [16, 16]}
    animation: {frames: 4}
    hitbox: {size: [12, 9], offset: [2, 4]}
    path: {points: [[24, 12], [48, 0]], speed: 35}

  coin:
    position: [2, 2] # In a map, this is measured from the cell's top left.
    sprite: {image: ../art/platformer/coin.png, frame_size: [12, 12]}
    animation: {frames: 6}
    hitbox: [12, 12]
  prize: {position: [0, 6], hitbox: [16, 10], tween: {move: [0, -4], duration: 0.6, then: reverse}}
  heart: {use: prize, sprite: ../art/platformer/heart.png}
  key: {use: prize, sprite: ../art/platformer/key.png, particles: {count: 8, color: gold, size: 2, speed: 25}}
  door:
    position: [0, -16]
    sprite: {image: ../art/platformer/door.png, frame_size: [16, 32]}
    hitbox: [16, 32]
  lift: {sprite: ../art/platformer/lift.png, hitbox: [48, 6], solid: one_way, path: {speed: 45, wait: 0.6}}

  tile: {sprite: {image: ../art/platformer/tiles.png, frame_size: [16, 16]}}
  ground: {use: tile, solid: true}
  brick: {use: ground, sprite: {frame: 15}}
  ledge: {use: tile, sprite: {frame: 7}, hitbox: [16, 6], solid: one_way}
  spikes: {use: tile, tag: danger, sprite: {frame: 23}, hitbox: {size: [12, 7], offset: [2, 9]}}
  sign: {use: tile, sprite: {frame: 27}}

  sky: {layer: {order: -3, parallax: 0}}
  far: {layer: {order: -2, parallax: [0.2, 0]}}
  near: {layer: {order: -1, parallax: [0.5, 0]}}

  label: {hud: true, text: {size: 28, color: white, bold: true, outline: "#241b35"}}
  notice: {use: label, text: {align: center}}
  banner:
    use: notice
    position: [600, 120]
    text: {size: 48}
    look: {opacity: 0}
    tween: {opacity: 1, duration: 1.25, ease: out, then: reverse}
    lifetime: 2.5
  icon: {hud: true, anchor: center, look: {scale: 3}}

entities:
  - {use: icon, position: [36, 34], sprite: ../art/platformer/heart.png}
  - {hud: true, position: [62, 25], bar: {value: "{health}", max: 3, size: [108, 18], fill: "#f24e5c"}}
  - {use: icon, position: [216, 34], sprite: {image: ../art/platformer/coin.png, frame_size: [12, 12]}}
  - {use: label, position: [242, 17], text: "{coins}"}
  - {use: icon, position: [330, 34], sprite: ../art/platformer/key.png, look: {visible: "{has_key}"}}
  - use: label
    position: [1180, 20]
    text: {text: "Left, Right: run     Space: jump     Down: drop", size: 20, align: right}

rules:
  - when: {jump: player}
    do:
      - play: {file: ../sound/jump.wav, volume: 0.6}
      - burst: {at: player, count: 5, offset: [0, 7], size: 3, speed: 30, life: 0.3}

  - when: {touch: [player, coin]}
    do:
      - destroy: coin
      - add: {coins: 1}
      - play: ../sound/coin.wav
      - burst: {at: coin, count: 8, color: gold, size: 3, speed: 50, life: 0.3}
  - when: {touch: [player, heart]}
    do: [{destroy: heart}, {set: {health: 3}}, {play: ../sound/key.wav}]
  - when: {touch: [player, key]}
    do:
      - destroy: key
      - set: {has_key: 1}
      - play: ../sound/key.wav
      - change: {door: {sprite: {frame: 1}, solid: false}}
  - when: {touch: [player, door]}
    if: {has_key: 0}
    do:
      - spawn: {use: banner, name: hint, text: "Locked. Find the key!"}

  # A stomp destroys the enemy, so the rule after it never sees that pair.
  - when: {touch: [player, enemy], side: top}
    do:
      - destroy: enemy
      - change: {player: {velocity: {y: -230}}}
      - play: ../sound/stomp.wav
      - burst: {at: enemy, count: 14, size: 4, speed: 70, gravity: 200}
  - when: {touching: [player, danger]}
    do: {hurt: player}
  - when: {hurt: player}
    do: [{change: {player: {velocity: {y: -180}}}}, {play: ../sound/hurt.wav}, shake]
  - when: {destroyed: player}
    do: [{play: ../sound/lose.wav}, {restart: {fade: 0.6}}]
