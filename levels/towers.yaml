id: tumble-towers
title: Towers
icon: art/towers/icon.png
menu: {image: art/towers/title.png, subtitle: Build a maze of towers and hold the keep for ten waves}
systems: ../games/towers.py
music: {file: sound/towers_watch.ogg, volume: 0.35}
y_sort: true
include: [towers/towers.yaml, towers/creeps.yaml, towers/waves.yaml, towers/building.yaml, towers/hud.yaml, towers/ending.yaml]
vars: {state: playing, gold: 100, lives: 20, score: 0, won: 0}

prefabs:
  plot: {hitbox: [48, 48]}
  edge: {hitbox: [48, 48], solid: {blocks: [walker, gate]}}
  rock: {use: edge, sprite: art/towers/rock.png}
  tree: {use: edge, sprite: {image: art/towers/tree.png, frame_size: [64, 72], frame: {between: [0, 2]}, offset: [-8, -22]}}

map:
  tile: 48
  legend:
    "-": plot
    "#": edge
    o: rock
    T: tree
    # The gate is the size of a creep, so its route is theirs.
    G: {name: gate, position: [12, 12], hitbox: [24, 24]}
  rows: |
    TTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTT
    TT-----o--------TTTT
    T------o----------TT
    T----------------oTT
    #o----------o-----##
    G.----------o----...
    #---o-------------##
    T---o-------------TT
    T---------o------TTT
    TTT-------o-----TTTT
    ####################
    ####################

entities:
  - {sprite: art/towers/field.png, layer: -2}
  - {position: [-22, 228], sprite: art/towers/cave.png, layer: {flat: true}}
  - name: keep
    position: [888, 288]
    hitbox: [48, 48]
    sprite: {image: art/towers/keep.png, frame_size: [96, 144], offset: [-24, -104]}
    animation: {frames: 2, every: 0.4}
