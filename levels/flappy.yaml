id: tumble-flappy
title: Flappy
menu: {subtitle: Flap through the gaps}
size: [360, 560]
vars: {state: ready, score: 0, best: 0}
save: best

controls:
  flap: [space, up, mouse_left, pad1_a]
  again: [enter, pad1_x]

prefabs:
  scrolling: {velocity: [-130, 0], edges: {left: destroy}}
  # Unseen, just behind a pair of pipes. Touching it scores.
  gap: {use: scrolling, position: [0, {between: [70, 300]}], hitbox: {size: [2, 140], offset: [62, 0]}}
  pipe: {use: scrolling, sprite: art/flappy/pipe.png, hitbox: [64, 400]}

  notice: {hud: true, text: {align: center, color: white, bold: true, outline: "#2b2540"}}
  result: {use: notice, tween: {move: [0, 40], duration: 0.6, ease: bounce}}

entities:
  - {backdrop: art/flappy/sky.png, layer: -1}
  - name: ground
    position: [0, 500]
    backdrop: {image: art/flappy/ground.png, scroll: [-130, 0], repeat: x}
    hitbox: [360, 60]
    solid: true
    layer: 1
  - {name: pipe_maker, position: [360, 0], spawner: {prefab: gap, every: 1.6, first: 0.6, on: false}}
  - name: bird
    position: [100, 250]
    anchor: center
    sprite: {image: art/flappy/bird.png, frame_size: [40, 30]}
    animation: {frames: [0, 1, 2, 1], every: 0.08}
    hitbox: {radius: 13}
    body: slide
    edges: {top: clamp}
    tween: {move: [0, 12], duration: 0.45, then: reverse}
    layer: 2
  - {use: notice, position: [180, 24], text: {text: "{score}", size: 56}}
  - {use: notice, position: [350, 530], text: {text: "Best {best}", size: 18, align: right}}
  - {use: notice, position: [10, 530], text: {text: "Space: flap", size: 18, align: left}}
  - {use: notice, name: hint, position: [180, 420], text: Press Space or click}

rules:
  - when: {press: flap}
    if: {state: ready}
    do:
      - set: {state: flying}
      - destroy: hint
      - change:
          bird: {gravity: {pull: 1300, max_speed: 620}, velocity: [0, -380], tween: false}
          pipe_maker: {spawner: {on: true}}
      - play: sound/flap.wav
  - when: {press: flap}
    if: {state: flying}
    do:
      - change: {bird: {velocity: [0, -380], look: {angle: -25}, tween: {angle: 80, duration: 0.9, ease: in}}}
      - play: sound/flap.wav
      - burst: {at: bird, count: 5, offset: [-14, 6], angle: 150, spread: 60, size: 7, life: 0.4}

  - when: {spawned: gap}
    do:
      - spawn: {use: pipe, at: gap, position: [0, -400], look: {flip_y: true}}
      - spawn: {use: pipe, at: gap, position: [0, 140]}
  - when: {touch: [bird, gap]}
    if: {state: flying}
    do: [{destroy: gap}, {add: {score: 1}}, {play: sound/coin.wav}]
  - when: {var: {state: crashed}}
    if: {score: {at_least: "{best}"}}
    do: {set: {best: "{score}"}}

  - when: {touch: [bird, pipe]}
    do: {set: {state: crashed}}
  - when: {touch: [bird, ground]}
    do: {set: {state: crashed}}
  - when: {var: {state: crashed}}
    do:
      - change:
          bird: {animation: false, tween: {angle: 90, duration: 0.3}}
          scrolling: {velocity: [0, 0]}
          ground: {backdrop: {scroll: [0, 0]}}
          pipe_maker: {spawner: {on: false}}
      - flash: bird
      - burst: {at: bird, count: 30, color: gold, size: 8, speed: 220, gravity: 400, life: 0.9}
      - shake
      - play: sound/hurt.wav
      - spawn: {use: result, position: [180, 130], text: {text: Game over, size: 44}}
      - spawn: {use: result, position: [180, 200], text: Press Enter to play again}
  - when: {press: again}
    if: {state: crashed}
    do: {restart: {fade: 0.2}}
