id: tumble-breakout
title: Breakout
menu: {subtitle: Clear the wall. Each brick in a streak is worth more than the last.}
size: [640, 480]
vars: {state: serving, score: 0, best: 0, worth: 10, lives: 3, speed: 300, won: 0}
save: best

controls:
  left: [left, a, pad1_left]
  right: [right, d, pad1_right]
  serve: [space, pad1_a]
  again: [enter, pad1_x]

prefabs:
  brick:
    position: [8, 64] # In a map, this is measured from the cell's top left.
    sprite: {image: art/breakout/bricks.png, frame_size: [48, 20]}
    solid: true
  red: {use: brick, sprite: {frame: 0}}
  orange: {use: brick, sprite: {frame: 1}}
  gold: {use: brick, sprite: {frame: 2}, particles: {count: 6, color: white, size: 4, speed: 35}}
  green: {use: brick, sprite: {frame: 3}}
  blue: {use: brick, sprite: {frame: 4}}
  purple: {use: brick, sprite: {frame: 5}}

  ball:
    position: [41, -15] # From the paddle.
    velocity: [130, -270]
    sprite: art/breakout/ball.png
    body: {response: bounce, speed: "{speed}"}
    edges: {default: bounce, bottom: destroy, bounds: [0, 40, 640, 480]}
    particles: {count: 60, color: "#9fdcff80", size: 9, speed: 10, life: 0.3}
  waiting_ball:
    position: [41, -15]
    sprite: art/breakout/ball.png
    move: {speed: 460, left: left, right: right}
    edges: {default: clamp, bounds: [41, 0, 599, 480]}
  bonus:
    position: [16, 2]
    velocity: [0, 130]
    hitbox: {radius: 8}
    shape: {fill: gold, outline: white, outline_width: 2}
    tween: {scale: 1.3, duration: 0.25, then: reverse}
    edges: destroy

  notice: {hud: true, text: {align: center, color: white, outline: "#141228"}}
  headline:
    use: notice
    position: [320, 190]
    text: {size: 52, bold: true}
    tween: {move: [0, 60], duration: 0.7, ease: bounce}

map:
  tile: [48, 20]
  legend: {r: red, o: orange, "*": gold, g: green, b: blue, p: purple}
  rows: |
    ..rrr...rrr..
    .ooooo.ooooo.
    .gg*ggggg*gg.
    ..bbbbbbbbb..
    ...ppp*ppp...
    .....ppp.....

entities:
  - {backdrop: art/breakout/backdrop.png, layer: -1}
  - {hud: true, shape: {size: [640, 40], fill: "#00000070"}}
  - {use: notice, position: [12, 8], text: {text: "Score {score}", align: left, bold: true}}
  - {use: notice, position: [320, 8], text: {text: "Best {best}", color: gold}}
  - {use: notice, position: [628, 8], text: {text: "Balls {lives}", align: right, bold: true}}
  - {use: notice, position: [320, 459], text: {text: "Left, Right: move     Space: serve", size: 14, color: silver}}
  - name: paddle
    position: [272, 432]
    sprite: art/breakout/paddle.png
    solid: {aim: 60}
    move: {speed: 460, left: left, right: right}
    edges: clamp

rules:
  - when: start
    do: {spawn: {use: waiting_ball, at: paddle}}
  - when: {press: serve}
    if: {state: serving}
    do: [{set: {state: playing}}, {destroy: waiting_ball}, {spawn: {use: ball, at: paddle}}, {play: {beep: 520}}]
  - when: {touch: [ball, paddle]}
    do: [{set: {worth: 10}}, {flash: paddle}, {play: {beep: 330, wave: triangle}}]

  - when: {touch: [ball, brick]}
    do:
      - add: {score: "{worth}", worth: 10, speed: 2}
      - play: sound/brick.wav
      - burst: {at: brick, count: 12, end_color: gold, speed: 160, gravity: 500}
      - flash: {who: brick, duration: 0.05}
      - change: {brick: {solid: false, hitbox: false, tween: {scale: 0, angle: 30, duration: 0.25, then: destroy}}}
  - when: {destroyed: brick}
    if: {score: {at_least: "{best}"}}
    do: {set: {best: "{score}"}}

  - when: {touch: [ball, gold]}
    do: {spawn: {use: bonus, at: gold}}
  - when: {touch: [paddle, bonus]}
    if: {state: playing}
    do: [{destroy: bonus}, {spawn: {use: ball, at: paddle, velocity: [-130, -270]}}, {play: sound/key.wav}]

  - when: {none: ball}
    if: {state: playing}
    do: [{add: {lives: -1}}, {set: {worth: 10}}, {play: sound/hurt.wav}, shake]
  - when: {none: ball}
    if: {state: playing, lives: {at_least: 2}}
    do: [{set: {state: serving}}, {spawn: {use: waiting_ball, at: paddle}}]

  - when: {var: {lives: 0}}
    do: [{set: {state: over}}, {spawn: {use: headline, text: Game over}}, {play: sound/lose.wav}]
  - when: {none: brick}
    do:
      - set: {state: over, won: 1}
      - destroy: ball
      - spawn: {use: headline, text: You win!}
      - play: sound/win.wav
      - burst: {at: paddle, count: 300, color: gold, end_color: hotpink, speed: 600, spread: 70, gravity: 400, life: 3}
  - when: {var: {state: over}}
    do: {spawn: {use: notice, position: [320, 330], text: Press Enter to play again}}
  - when: {press: again}
    if: {state: over}
    do: {restart: {fade: 0.25}}
