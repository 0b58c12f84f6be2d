# A creep's position is the corner of its health bar, with its picture and hitbox below that.
prefabs:
  creep:
    tag: foe
    position: [0, -22]
    hitbox: {size: [24, 24], offset: [0, 22]}
    sprite: {frame_size: [48, 48], offset: [-12, 2]}
    animation: {frames: 4, every: 0.12, face: right}
    bar: {size: [24, 4], fill: "#f04c5c", back: "#231a35"}
    chase: keep
  walker: {use: creep, spacing: 18}

  slime: {use: walker, sprite: ../art/towers/slime.png, health: 16, creep: {pace: 75}}
  imp: {use: walker, sprite: ../art/towers/imp.png, health: 10, creep: {pace: 135}, animation: {every: 0.07}}
  beetle: {use: walker, sprite: ../art/towers/beetle.png, health: 60, creep: {pace: 58}}
  jelly: {use: walker, sprite: ../art/towers/jelly.png, health: 34, creep: {pace: 65}}
  # No solid blocks a bat, so it flies straight over the maze.
  bat: {use: creep, sprite: ../art/towers/bat.png, health: 10, creep: {pace: 80}, layer: 1}
  king:
    use: walker
    position: [-20, -66]
    hitbox: {offset: [20, 66]}
    sprite: {image: ../art/towers/king.png, frame_size: [96, 96], offset: [-16, 2]}
    bar: {size: [64, 7], fill: gold}
    health: 185
    creep: {pace: 50}

  coin:
    position: [0, 14]
    sprite: {image: ../art/towers/coin.png, size: [20, 20]}
    tween: {move: [0, -30], opacity: 0, duration: 0.6, ease: in, then: destroy}
    layer: 2

rules:
  - {when: {spawned: creep}, do: {toughen: {who: creep, times: "{strength}"}}}
  - {when: {hurt: creep}, do: {flash: {who: creep, duration: 0.04}}}

  # A creep that gets in takes a life, and comes round again. The king takes ten.
  - when: {touch: [creep, keep]}
    do:
      - burst: {at: creep, count: 24, color: "#f04c5c", size: 10}
      - change: {creep: {position: [12, 278]}}
      - add: {lives: -1}
      - flash: {who: keep, color: red, duration: 0.2}
      - play: ../sound/hurt.wav
      - shake
  - {when: {touch: [king, keep]}, do: [{add: {lives: -9}}, {change: {king: {position: [-8, 234]}}}]}

  - when: {destroyed: creep}
    do:
      - add: {gold: 3, score: 10}
      - spawn: {use: coin, at: creep}
      - burst: {at: creep, count: 12, color: white, end_color: hotpink, size: 8}
      - play: ../sound/towers_pop.wav
  - {when: {destroyed: beetle}, do: {add: {gold: 3, score: 20}}}
  - {when: {destroyed: jelly}, do: {spawn: {use: slime, at: jelly, count: 2, position: [0, 0]}}}
  - when: {destroyed: king}
    do: [{burst: {at: king, count: 250, color: violet, size: 14, speed: 320, life: 1}}, {play: ../sound/explode.wav}, shake]
