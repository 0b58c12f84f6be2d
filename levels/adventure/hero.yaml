# Pip and the sword.
vars: {hearts: 4, most_hearts: 4, armed: false, power: 1, pace: 78, glow: 0, faints: 0}

prefabs:
  player:
    hitbox: [10, 10]
    body: slide
    edges: clamp
    move: {speed: "{pace}", left: left, right: right, up: up, down: down, corner: 6}
    facing: {angle: 90}
    health: {var: hearts, invulnerable: 1.2}
    spawner: {prefab: sword, while_held: swing, every: 0.33, on: "{armed}"}
    light: {radius: "{glow}", color: "#ffe6b8", strength: 1.5, flicker: 0.04}
    sprite: {image: ../art/adventure/pip.png, frame_size: [16, 20], offset: [-3, -9]}
    animation:
      clips:
        idle_down: [0]
        idle_up: [4]
        idle_right: [8]
        idle_left: [12]
        run_down: [1, 0, 2, 0]
        run_up: [5, 4, 6, 4]
        run_right: [9, 8, 10, 8]
        run_left: [13, 12, 14, 12]
        swing_down: [3, 3]
        swing_up: [7, 7]
        swing_right: [11, 11]
        swing_left: [15, 15]
  sword:
    anchor: center
    hitbox: [20, 26]
    oriented: true
    attach: {to: player, offset: [13, 0]}
    sprite: {image: ../art/adventure/swing.png, frame_size: [24, 32]}
    animation: {frames: [0, 1, 2, 2], every: 3 ticks, then: destroy}

rules:
  - when: {spawned: sword}
    do: [{play: ../sound/swish.wav}, {animate: {who: player, clip: swing}}]
  - when: {touching: [player, danger]}
    do: {hurt: {who: player, knock: 180}}
  - when: {hurt: player}
    do: [{play: ../sound/hurt.wav}, {flash: {who: player, color: red}}, shake]

  # Fainting costs nothing but the walk: Pip wakes at the room's door, with all that was found.
  - when: {destroyed: player}
    do:
      - burst: {at: player, count: 40, color: white, end_color: crimson, size: 4, speed: 70, life: 0.9}
      - spawn: {at: player, position: [-3, -5], sprite: {image: ../art/adventure/pip.png, frame_size: [16, 20]}, look: {angle: 90}}
      - music
      - play: ../sound/lose.wav
      - wait: 1.2
      - say: Pip has a little lie down.
      - set: {hearts: "{most_hearts}"}
      - add: {faints: 1}
      - save_game
      - load_game: {fade: 0.4}
