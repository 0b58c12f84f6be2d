id: two-rooms-example
title: Two rooms
include: shared.yaml
menu: {continue: true}
map:
  legend:
    "#": wall
    P: player
    D: {use: door, name: east_door, portal: {level: cave.yaml, at: west_door}}
  rows: |
    ############
    #..........#
    #..P.......D
    #..........#
    ############
