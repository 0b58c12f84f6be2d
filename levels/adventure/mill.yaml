include: crates.yaml

map:
  tile: 16
  legend: {
    "#": wall, "=": brick, B: barrel, c: crate, o: plate, G: {use: gate, tag: puzzle},
    D: {use: doorway, portal: {level: cellar.yaml, at: entrance}}, "2": {use: arrival, name: from_below},
    v: {use: steps, portal: {level: ../adventure.yaml, at: from_mill}}, "1": {use: threshold, name: entrance},
  }
  rows: |
    ######=D=######
    ###====G====###
    ###=o..2..B=###
    ###=.B.....=###
    ###=..c.c..=###
    ###=...B.B.=###
    ###=B.....o=###
    ###====1====###
    ######=v=######

entities:
  - {use: banner, text: The Old Mill}

rules:
  - {when: start, if: {mill_open: false}, do: {set: {goal: Find the way down}}}
  - {when: start, if: {mill_open: true}, do: {destroy: puzzle}}
  - {when: {press: reset}, if: {mill_open: false}, do: {restart: {fade: 0.2}}}
  - when: {var: {pressed: 2}}
    do:
      - set: {mill_open: true}
      - wait: 0.4
      - burst: {at: crate, count: 20, color: burlywood, size: 5, speed: 60}
      - destroy: puzzle
      - play: ../sound/door.wav
      - shake
      - save_game
