# What the wood and the mere share.
include: shared.yaml
music: ../sound/wilds.ogg

prefabs:
  stray: {use: hen, remember: true}

entities:
  - {backdrop: ../art/adventure/grass.png, layer: -2}

rules:
  - when: {touch: [player, stray]}
    do:
      - destroy: stray
      - add: {hens: 1}
      - set: {goal: "Hens found: {hens} of 3"}
      - play: ../sound/cluck.wav
      - burst: {at: stray, count: 24, color: white, size: 4, speed: 60, gravity: 40, life: 1}
  - when: {var: {hens: 3}}
    do: {set: {goal: Go back to Bram}}
