id: tumble-runner
title: Runner
size: [800, 450]
tick_rate: 50
systems: ../games/runner.py
vars: {score: 0, game_over: false}

controls:
  jump: [space, pad1_a]
  retry: [enter, pad1_b]

entities:
  - name: background
    backdrop: {image: art/runner/backdrop.png, scroll: [-150, 0], repeat: x}  # 3 px a tick

  # The backdrop already shows the ground, so this is only something to stand on.
  - {name: ground, position: [0, 370], hitbox: [800, 80], solid: true}

  - name: player
    position: [100, 282]
    hitbox: {size: [40, 84], offset: [18, 4]}  # leaves out the tail
    body: slide
    gravity: {speed: 600}  # 12 px a tick
    jump: {action: jump, speed: 450, height: 180, ledge_grace: 0, buffer: 0}  # 9 px a tick for 20 ticks
    sprite: {image: art/runner/runner.png, frame_size: [64, 88]}
    animation:
      clips:
        run: {frames: 8, every: 2 ticks}
        jump: {frames: [8]}

  - name: obstacle
    position: [950, 320]
    velocity: [-600, 0]  # 12 px a tick
    hitbox: {radius: 25}
    sprite: art/runner/obstacle.png

  - name: label
    position: [20, 14]
    text: {text: "Score: {score}", size: 30, bold: true, color: white, outline: "#23304d"}

  - position: [400, 416]
    text: {text: "Space: jump     Esc: pause", size: 18, align: center, color: white, outline: "#23304d"}

rules:
  - when: {jump: player}
    do: [{play: sound/jump.wav}]

  - when: {touch: [player, obstacle]}
    do: [{set: {game_over: true}}]

  - when: {var: {game_over: true}}
    do:
      - freeze
      - play: sound/lose.wav
      - change:
          player: {shape: {fill: none, outline: red}}
          obstacle: {shape: {fill: none, outline: black}}
          label: {text: "Score: {score}     Press Enter to retry"}

  - when: {press: retry}
    if: {game_over: true}
    do: [restart]
