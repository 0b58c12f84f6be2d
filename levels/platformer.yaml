# The first of three stages. The hero, the enemies and most of the rules are in the included file.
id: tumble-platformer
include: platformer/shared.yaml
vars: {stage: 1}

prefabs:
  grass: {use: ground, sprite: {frame: 0}}
  soil: {use: ground, sprite: {frame: 1}}
  pebbles: {use: ground, sprite: {frame: 2}}
  uphill: {use: ground, sprite: {frame: 3}, hitbox: {slope: up}}
  downhill: {use: ground, sprite: {frame: 4}, hitbox: {slope: down}}
  below_uphill: {use: ground, sprite: {frame: 5}}
  below_downhill: {use: ground, sprite: {frame: 6}}
  bush: {use: tile, sprite: {frame: 24}}
  flower: {use: tile, sprite: {frame: 25}}
  tuft: {use: tile, sprite: {frame: 26}}

map:
  tile: 16
  legend: {
    "=": grass, "#": soil, "%": pebbles, /: uphill, \: downhill, (: below_uphill, ): below_downhill,
    B: brick, "-": ledge, ^: spikes, ">": sign, o: coin, k: key, D: door, s: slime,
    b: bush, f: flower, ",": tuft,
  }
  rows: |
    ................................................................................................
    ................................................................................................
    ................................................................................................
    ................................................................................................
    .........................................oooo.........................k.........................
    .........................................----...................ooo..BBB....oo..................
    ...............oooo.............................................---.............................
    .........................ooo....ooo........................................b..,.......ooo.......
    ........ooo....f..,..................---....................---.........../====\................
    ............../====\...............................o.o.o................./(####)\...............
    .b...>.,.f.../(####)\.B....s..,.....f...^^..b..>...........,.b...s...f.B/(######)\.B...s..B.f.D.
    =============(######)===========...=============..........==============(########)==============
    ###%############%############%##...#########%###..........########%####%##############%####%####
    ##%#######%#%##############%####...%%###%%######..........######%##%###%###%#%##%###############

entities:
  - {use: sky, backdrop: art/platformer/meadow_sky.png}
  - {use: far, backdrop: art/platformer/meadow_far.png}
  - {use: near, backdrop: art/platformer/meadow_near.png}
  - {use: hero, name: player, position: [48, 160]}
  - {use: lift, position: [768, 176], path: {points: [[112, 0]]}}
  - {use: banner, text: The Meadow}

rules:
  - when: {touch: [player, door]}
    if: {has_key: 1}
    do: [{play: sound/door.wav}, {goto: {level: platformer/cave.yaml, keep: coins, fade: 0.5}}]
