# What the maps are made of.
prefabs:
  tile: {sprite: {image: ../art/adventure/tiles.png, frame_size: [16, 16]}}
  block: {use: tile, hitbox: [16, 16], solid: true}
  thing:
    hitbox: [16, 16]
    solid: true
    sprite: {image: ../art/adventure/things.png, frame_size: [16, 20], offset: [0, -4]}

  # Paths and water are drawn larger than their cells, so that they run together with round corners.
  path: {sprite: {image: ../art/adventure/path.png, offset: [-4, -4]}, layer: {flat: true}}
  way_out: {use: path, hitbox: [16, 16]}
  water:
    hitbox: [16, 16]
    solid: true
    sprite: {image: ../art/adventure/water.png, frame_size: [24, 24], offset: [-4, -4]}
    animation: {frames: [0, 1], every: 0.7}
    layer: {order: -1}
  bank: {use: water, animation: {frames: [2, 3]}}
  bridge: {use: tile, sprite: {frame: 12}}

  tree: {tag: wall, hitbox: [16, 16], solid: true, sprite: {image: ../art/adventure/tree.png, offset: [-4, -9]}}
  daisies: {use: tile, sprite: {frame: 8}}
  poppies: {use: tile, sprite: {frame: 9}}
  boulder: {use: block, tag: wall, sprite: {frame: 10}}
  fence: {use: block, sprite: {frame: 11}}
  post: {use: block, sprite: {frame: 15}}
  reeds: {use: tile, sprite: {frame: 13}}

  wall: {use: block, sprite: {frame: 0}}
  brick: {use: wall, sprite: {frame: 1}}
  rock: {use: wall, sprite: {frame: 2}}
  plaster: {use: wall, sprite: {frame: 3}}
  doorway: {use: tile, sprite: {frame: 4}, hitbox: [16, 6]}
  steps: {use: tile, sprite: {frame: 5}, hitbox: {size: [16, 6], offset: [0, 10]}}
  doorstep: {hitbox: [12, 1]}
  gate: {hitbox: [16, 16], solid: true, sprite: ../art/adventure/gate.png}
  arrival: {hitbox: [16, 16]}
  barrel: {use: thing, sprite: {frame: 4}}
  crystal: {use: block, sprite: {frame: 14}, light: {radius: 40, color: "#60e0ff", strength: 0.9}}
  brazier: {use: thing, sprite: {frame: 5}}
  flame:
    position: [3, -4]
    sprite: {image: ../art/adventure/flame.png, frame_size: [10, 10]}
    animation: {frames: 3, every: 0.12}
    light: {radius: 90, color: "#ffc880", strength: 1.3, flicker: 0.08}
    particles: {count: 5, color: gold, end_color: orangered, size: 2, speed: 22, spread: 50, life: 0.8}
    layer: 1
