# What the two puzzles share. Crates are not remembered, so a puzzle starts afresh on every visit until it is solved.
# Then the crates go with the gate, so that they can never bar the way back.
include: shared.yaml
music: ../sound/depths.ogg
camera: {size: [960, 576], zoom: 4}
darkness: 0.3
vars: {pressed: 0}

prefabs:
  crate: {tag: puzzle, hitbox: [16, 16], pushable: {step: 16}, sprite: {image: ../art/adventure/crate.png, offset: [0, -4]}}
  plate: {hitbox: {size: [2, 2], offset: [7, 7]}, sprite: ../art/adventure/plate.png, layer: {flat: true}}
  threshold: {use: arrival, solid: {blocks: crate}}

controls: {reset: [r, pad1_y]}

entities:
  - {backdrop: ../art/adventure/flags.png, layer: -2}
  - {use: hint, tag: puzzle, position: [96, 140], text: {text: "Push a crate onto each plate.\n\nStuck? R puts them back.", wrap: 160}}
  - {use: flame, position: [83, 18]}
  - {use: flame, position: [147, 18]}

rules:
  - {when: start, do: {set: {pressed: 0}}}
  - when: {touch: [crate, plate]}
    do: [{add: {pressed: 1}}, {change: {crate: {look: {tint: gold}}}}, {play: ../sound/brick.wav}]
  - when: {untouch: [crate, plate]}
    do: [{add: {pressed: -1}}, {change: {crate: {look: {tint: white}}}}]
  - when: {touch: [player, crate]}
    do: {play: ../sound/scrape.wav}
