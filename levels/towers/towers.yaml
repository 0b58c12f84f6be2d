# What can be built, and what its shots do. Each tower has three ranks; building.yaml has their prices.
prefabs:
  tower: {use: edge, sprite: {frame_size: [48, 80], offset: [0, -32]}}
  wall: {use: tower, sprite: ../art/towers/wall.png}
  armed: {use: tower, spawner: {aim: creep, lead: true, first: 0}, animation: {frames: [0, 1], every: 0.4}}

  bow: {use: armed, sprite: ../art/towers/bow.png, spawner: {speed: 520}}
  bow1: {use: bow, spawner: {prefab: arrow1, every: 0.6, within: 110}}
  bow2: {use: bow, spawner: {prefab: arrow2, every: 0.5, within: 120}, animation: {frames: [2, 3]}}
  bow3: {use: bow, spawner: {prefab: arrow3, every: 0.35, within: 135}, animation: {frames: [4, 5]}}

  cannon: {use: armed, sprite: ../art/towers/cannon.png, spawner: {aim: walker, speed: 300, every: 1.5}}
  cannon1: {use: cannon, spawner: {prefab: shell1, within: 110}}
  cannon2: {use: cannon, spawner: {prefab: shell2, within: 120}, animation: {frames: [2, 3]}}
  cannon3: {use: cannon, spawner: {prefab: shell3, within: 130}, animation: {frames: [4, 5]}}

  frost: {use: armed, sprite: ../art/towers/frost.png, spawner: {every: 1, lead: false}}
  frost1: {use: frost, spawner: {prefab: chill1, within: 80}}
  frost2: {use: frost, spawner: {prefab: chill2, within: 100}, animation: {frames: [2, 3]}}
  frost3: {use: frost, spawner: {prefab: chill3, within: 120}, animation: {frames: [4, 5]}}

  spark: {use: armed, sprite: ../art/towers/spark.png, spawner: {speed: 900, every: 1.6}}
  spark1: {use: spark, spawner: {prefab: bolt1, within: 180}}
  spark2: {use: spark, spawner: {prefab: bolt2, within: 200}, animation: {frames: [2, 3]}}
  spark3: {use: spark, spawner: {prefab: bolt3, within: 220}, animation: {frames: [4, 5]}}

  shot: {anchor: center, layer: 1}
  arrow: {use: shot, sprite: ../art/towers/arrow.png, hitbox: {radius: 5}, oriented: true, lifetime: 0.3}
  arrow1: {use: arrow}
  arrow2: {use: arrow, look: {scale: 1.15}}
  arrow3: {use: arrow, look: {scale: 1.3, tint: gold}}

  shell: {use: shot, hitbox: {radius: 6}, shape: {fill: "#3d3470", outline: "#231a35", outline_width: 2}, lifetime: 0.45}
  shell1: {use: shell}
  shell2: {use: shell, hitbox: {radius: 7}}
  shell3: {use: shell, hitbox: {radius: 8}}
  blast: {use: shot, shape: "#ffc078b0", tween: {opacity: 0, duration: 0.2, then: destroy}}
  blast1: {use: blast, hitbox: {radius: 38}}
  blast2: {use: blast, hitbox: {radius: 44}}
  blast3: {use: blast, hitbox: {radius: 52}}

  chill: {anchor: center, layer: -1, shape: {fill: "#a8e2ff80", outline: white}, tween: {opacity: 0.25}, lifetime: 1}
  chill1: {use: chill, hitbox: {radius: 70}}
  chill2: {use: chill, hitbox: {radius: 90}}
  chill3: {use: chill, hitbox: {radius: 110}}

  bolt:
    use: shot
    hitbox: {radius: 8}
    shape: {fill: white, outline: "#d3a8ff", outline_width: 3}
    particles: {count: 260, color: "#f0dcff", end_color: "#9c62e8", size: 10, speed: 30, life: 0.25}
    lifetime: 0.27
  bolt1: {use: bolt}
  bolt2: {use: bolt, hitbox: {radius: 10}}
  bolt3: {use: bolt, hitbox: {radius: 12}}

rules:
  # An arrow stops at one creep. A blast, a chill and a bolt hurt all that they touch.
  - {when: {touch: [arrow1, creep]}, do: [{hurt: {who: creep, by: 4}}, {destroy: arrow1}]}
  - {when: {touch: [arrow2, creep]}, do: [{hurt: {who: creep, by: 9}}, {destroy: arrow2}]}
  - {when: {touch: [arrow3, creep]}, do: [{hurt: {who: creep, by: 16}}, {destroy: arrow3}]}
  - {when: {touch: [blast1, walker]}, do: {hurt: {who: walker, by: 9}}}
  - {when: {touch: [blast2, walker]}, do: {hurt: {who: walker, by: 18}}}
  - {when: {touch: [blast3, walker]}, do: {hurt: {who: walker, by: 35}}}
  - {when: {touch: [chill1, creep]}, do: {hurt: {who: creep, by: 1}}}
  - {when: {touch: [chill2, creep]}, do: {hurt: {who: creep, by: 3}}}
  - {when: {touch: [chill3, creep]}, do: {hurt: {who: creep, by: 6}}}
  - {when: {touch: [bolt1, creep]}, do: {hurt: {who: creep, by: 16}}}
  - {when: {touch: [bolt2, creep]}, do: {hurt: {who: creep, by: 38}}}
  - {when: {touch: [bolt3, creep]}, do: {hurt: {who: creep, by: 80}}}

  - {when: {touch: [shell, walker]}, do: {destroy: shell}}
  - {when: {destroyed: shell1}, do: {spawn: {use: blast1, at: shell1}}}
  - {when: {destroyed: shell2}, do: {spawn: {use: blast2, at: shell2}}}
  - {when: {destroyed: shell3}, do: {spawn: {use: blast3, at: shell3}}}

  - {when: {spawned: arrow}, do: {play: {file: ../sound/towers_arrow.wav, volume: 0.6}}}
  - {when: {spawned: chill}, do: {play: {file: ../sound/towers_chill.wav, volume: 0.5}}}
  - {when: {spawned: bolt}, do: {play: ../sound/towers_zap.wav}}
  - when: {spawned: blast}
    do: [{play: ../sound/towers_boom.wav}, {burst: {at: blast, count: 14, color: gold, end_color: orangered, size: 9}}]
