size: [320, 192]
background: "#1d2030"
prefabs:
  wall: {hitbox: [16, 16], solid: true, shape: "#4a5070"}
  slime: {hitbox: [12, 12], shape: limegreen, chase: {who: player, speed: 40, within: 200}, spacing: 14, health: 3}
  crate: {hitbox: [16, 16], shape: peru, pushable: {step: 16}}
  tower: {hitbox: [16, 16], shape: steelblue, spawner: {prefab: arrow, speed: 300, aim: slime, within: 60, lead: true}}
  arrow: {hitbox: [8, 2], shape: white, oriented: true, lifetime: 0.3}
  sword: {hitbox: [16, 4], shape: gold, oriented: true, attach: {offset: [14, 0]}, lifetime: 0.15}
  player:
    hitbox: [12, 12]
    shape: tomato
    layer: 1
    body: slide
    facing: true
    move: {speed: 80, left: left, right: right, up: up, down: down, corner: 5}
map:
  tile: 16
  legend: {"#": wall, s: slime, c: crate, T: tower, P: player}
  rows: |
    ####################
    #........#.........#
    #..P.c...#..s.s.s..#
    #........#...s.s...#
    #........#..s.s.s..#
    #....T...#.........#
    #........#..####...#
    #..................#
    #........#.........#
    #........#.........#
    #........#.........#
    ####################
rules:
  - {when: {press: space}, do: {spawn: {use: sword, at: player}}}
  - {when: {touch: [sword, slime]}, do: {hurt: {who: slime, knock: 200}}}
  - {when: {touch: [arrow, slime]}, do: [{hurt: slime}, {destroy: arrow}]}
