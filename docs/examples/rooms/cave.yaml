title: Two rooms
include: shared.yaml
map:
  legend:
    "#": wall
    C: chest
    x: spikes
    D: {use: door, name: west_door, portal: {level: village.yaml, at: east_door}}
  rows: |
    ############
    #..........#
    D...C...x..#
    #........C.#
    ############
