include: shared.yaml
vars: {stage: 3, won: 0}
controls: {again: [enter, pad1_x]}

prefabs:
  snow: {use: ground, sprite: {frame: 16}}
  soil: {use: ground, sprite: {frame: 17}}
  pebbles: {use: ground, sprite: {frame: 18}}
  uphill: {use: ground, sprite: {frame: 19}, hitbox: {slope: up}}
  downhill: {use: ground, sprite: {frame: 20}, hitbox: {slope: down}}
  below_uphill: {use: ground, sprite: {frame: 21}}
  below_downhill: {use: ground, sprite: {frame: 22}}
  snowman: {use: tile, sprite: {frame: 30}}
  fir: {use: tile, sprite: {frame: 31}}
  gate: {use: door, solid: true}
  flag:
    position: [0, -16]
    sprite: {image: ../art/platformer/flag.png, frame_size: [16, 32]}
    animation: {frames: 4, every: 0.15}
    hitbox: {size: [8, 128], offset: [0, -96]} # Too tall to jump over.

map:
  tile: 16
  legend: {
    "=": snow, "#": soil, "%": pebbles, /: uphill, \: downhill, (: below_uphill, ): below_downhill,
    B: brick, "-": ledge, ^: spikes, ">": sign, o: coin, k: key, D: gate, s: slime,
    v: bat, h: heart, n: snowman, t: fir, F: flag,
  }
  rows: |
    ........................................................................................B...............
    ........................................................................................B...............
    ........................................................................................B...............
    ..........................................................................v.............B...............
    ................................................o.................k.....................B...............
    .................ooo................................t.n...o......BBB....................B...............
    ...........o..........................v.........o..=====\..o..........---...............B...o..t...F..n.
    ..........o........................................#%###)\..o..............ooo..........B..o./==========
    .........o...t..t........ooo...---.................####%#)\................---..........B.o./(#######%##
    .........../=====...==\..............o.o.o.........#######)\.............................../(###%#####%#
    ........../(#####...##)\.....................h.....#%%#####)\.B...s...---........t.^^...D./(##%#####%###
    .t...>.n./(######...###)\.^^.B..s...........BBB....#########)=======............==========(#############
    =========(###%%##...%###)=========.................##%#######%##%###............%######%################
    #####%%##########...##############.................###%%######%####%............###########%#####%######

entities:
  - {use: sky, backdrop: ../art/platformer/snow_sky.png}
  - {use: far, backdrop: ../art/platformer/snow_far.png}
  - {use: near, backdrop: ../art/platformer/snow_near.png}
  - {use: hero, name: player, position: [48, 176]}
  - {use: lift, position: [544, 192], path: {points: [[96, -16]]}}
  - {use: lift, position: [760, 176], path: {points: [[0, -80]]}}
  - {use: banner, text: The Mountain}

rules:
  - when: {touch: [player, flag]}
    if: {won: 0}
    do:
      - set: {won: 1}
      - play: ../sound/win.wav
      - change:
          flag: {particles: {count: 90, color: gold, end_color: hotpink, size: 3, spread: 90, gravity: 120, life: 2}}
      - spawn: {use: notice, position: [600, 90], text: {text: You made it!, size: 72}}
      - spawn: {use: notice, position: [600, 190], text: "Coins: {coins}. Press Enter to play again."}
  - when: {press: again}
    if: {won: 1}
    do: {goto: {level: ../platformer.yaml, fade: 0.5}}
