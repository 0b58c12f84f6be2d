include: crates.yaml

map:
  tile: 16
  legend: {
    "#": wall, "=": brick, B: barrel, c: crate, o: plate, G: {use: gate, tag: puzzle},
    D: {use: doorway, portal: {level: cave.yaml, at: entrance}}, "2": {use: arrival, name: from_below},
    v: {use: steps, portal: {level: mill.yaml, at: from_below}}, "1": {use: threshold, name: entrance},
  }
  rows: |
    ######=D=######
    ###====G====###
    ###=..o2...=###
    ###=.B...BB=###
    ###=..c.cBB=###
    ###=.cBo..B=###
    ###=....oBB=###
    ###====1====###
    ######=v=######

entities:
  - {use: banner, text: The Cellar}

rules:
  - {when: start, if: {cellar_open: true}, do: {destroy: puzzle}}
  - {when: {press: reset}, if: {cellar_open: false}, do: {restart: {fade: 0.2}}}
  - when: {var: {pressed: 3}}
    do:
      - set: {cellar_open: true}
      - wait: 0.4
      - burst: {at: crate, count: 20, color: burlywood, size: 5, speed: 60}
      - destroy: puzzle
      - play: ../sound/door.wav
      - shake
      - say: {speaker: Pip, text: "No wonder the miller retired."}
      - save_game
