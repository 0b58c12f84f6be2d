prefabs:
  walker: {sprite: hero.json, gravity: 900, body: slide, move: {speed: 100, left: left, right: right}}
  hazard: {}

map:
  file: cave.tmx
  solid: Ground               # a layer
  one_way: ledge              # a class of tile
  legend: {spikes: hazard}    # another, which takes a prefab's tags

rules:
  - {when: {touch: [player, hazard]}, do: {destroy: player}}
