prefabs:
  ground: {hitbox: [16, 16], solid: true, shape: {fill: sienna}}
  coin: {position: [4, 4], hitbox: {radius: 4}, shape: {fill: gold}}

map:
  tile: 16
  legend: {"=": ground, o: coin}
  rows: |
    ..o..o
    ======
