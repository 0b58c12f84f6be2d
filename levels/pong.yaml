id: tumble-pong
title: Pong
size: [900, 600]
tick_rate: 120
background: "#151a2e"
systems: ../games/pong.py
vars: {score1: 0, score2: 0, winner: 0}

settings:
  ball_speed: {default: 3, min: 2, max: 9}  # px a tick, on each axis
  ball_size: {default: 15, min: 4, max: 64}
  rounds_to_win: {default: 5, min: 1, max: 99}
  paddle_color: {default: "#ffd166"}
  wall_color: {default: "#4a6fd8"}
  computer: {default: false, label: Computer plays right}

controls:
  {up1: [w, pad1_up], left1: [a, pad1_left], down1: [s, pad1_down], right1: [d, pad1_right],
   up2: [up, pad2_up], left2: [left, pad2_left], down2: [down, pad2_down], right2: [right, pad2_right],
   again: enter}

prefabs:
  # Most of a wall is off screen, so that a ball which grows into one comes out on the court's side.
  wall: {hitbox: [1300, 225], solid: true, shape: {fill: "{wall_color}"}}
  paddle:
    hitbox: [15, 100]
    solid: true
    shape: {fill: "{paddle_color}", corner_radius: 4}
    move: {speed: 240, even_diagonals: false}  # 2 px a tick
    edges: clamp
  balloon:
    position: [{between: [0, 863]}, 0]
    velocity: [{one_of: [-120, 0, 120]}, -240]
    sprite: {image: art/pong/balloons.png, frame_size: [37, 47], frame: {between: [0, 4]}}
    edges: {top: destroy}
  writing: {hud: true, text: {align: center, color: white, outline: "#151a2e"}}

entities:
  # The paddles keep out of this band, which is wider than any ball, so they cannot trap one between them.
  - {position: [414, 0], shape: {size: [72, 600], fill: "#1c2340"}}
  - {position: [449, 0], shape: {size: [2, 600], fill: "#39456f"}}
  - {position: [330, 44], text: {text: "{score1}", size: 80, bold: true, align: center, color: "#8d9bd0"}}
  - {position: [570, 44], text: {text: "{score2}", size: 80, bold: true, align: center, color: "#8d9bd0"}}
  - {name: top_wall, use: wall, position: [-200, -200]}
  - {name: bottom_wall, use: wall, position: [-200, 575]}
  - name: paddle1
    use: paddle
    position: [30, 250]
    move: {up: up1, left: left1, down: down1, right: right1}
    edges: {bounds: [0, 25, 414, 575]}
  - name: paddle2
    use: paddle
    position: [855, 250]
    move: {up: up2, left: left2, down: down2, right: right2}
    edges: {bounds: [486, 25, 900, 575]}
  - name: ball
    hitbox: ["{ball_size}", "{ball_size}"]
    shape: {fill: white, corner_radius: 32}  # drawn round; as a box it always bounces on a diagonal
    body: bounce
    ball: {}
  - use: writing
    position: [450, 577]
    text: {text: "Left: W A S D     Right: arrows     Move to serve     P: pause     Tab: settings", size: 17}

rules:
  - when: {touch: [ball, wall]}
    do: [{play: {beep: 294, volume: 0.6}}]
  - when: {touch: [ball, paddle]}
    do: [{play: {beep: 587, volume: 0.6}}]
  - when: {var: {winner: {at_least: 1}}}
    do:
      - change: {paddle: {move: {speed: 0}}, ball: {velocity: [0, 0], look: {visible: false}}}
      - spawn: {use: writing, position: [450, 220], text: {text: "Player {winner} Wins!", size: 64, bold: true}}
      - spawn: {use: writing, position: [450, 310], text: {text: Press Enter to restart, size: 26}}
      - spawn: {position: [0, 600], spawner: {prefab: balloon, every: 9 ticks, up_to: 15 ticks, limit: 99}}
      - play: sound/win.wav
  - when: {press: again}
    if: {winner: {at_least: 1}}
    do: [restart]
