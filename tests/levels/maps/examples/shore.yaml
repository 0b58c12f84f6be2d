prefabs:
  lift: {solid: true, path: {points: [[0, 0]], speed: 60}}
  sea: {shape: {fill: royalblue}}

map:
  file: world.ldtk
  level: Shore
  solid: rock                 # an IntGrid value
  legend: {water: sea}
