# Whatever is tagged `danger` hurts Pip, and the sword hurts any `enemy`.
prefabs:
  enemy:
    tag: danger
    hitbox: [12, 10]
    body: slide
    edges: clamp
    sprite: {frame_size: [16, 20], offset: [-2, -9]}
    light: {radius: 16, strength: 0.5}
  slime:
    use: enemy
    sprite: {image: ../art/adventure/slime.png}
    animation: {frames: [0, 1, 0, 2], every: 0.16}
    health: {points: 2}
    chase: {who: player, speed: 34, within: 88}
    spacing: 16
  toadstool:
    use: enemy
    sprite: {image: ../art/adventure/toadstool.png}
    animation: {frames: [0], clips: {spit: {frames: [1], every: 0.25}}}
    health: {points: 3}
    spawner: {prefab: spit, aim: player, within: 100, speed: 70, every: 1.8, up_to: 2.4, first: 0.8}
  moth:
    use: enemy
    sprite: {image: ../art/adventure/moth.png}
    animation: {frames: [0, 1, 2, 1], every: 0.07}
    health: {points: 2}
    chase: {who: player, speed: 54, within: 100}
    spacing: 18
    light: {radius: 18, color: hotpink, strength: 1}

  shot:
    tag: danger
    anchor: center
    hitbox: {radius: 2}
    sprite: {image: ../art/adventure/shots.png, frame_size: [7, 7]}
    lifetime: 4
    layer: 1
  spit: {use: shot, lifetime: 2, light: {radius: 14, color: lime}}

rules:
  - when: {touch: [sword, enemy]}
    do: [{hurt: {who: enemy, by: "{power}", knock: 200}}, {flash: enemy}, {play: ../sound/stomp.wav}]
  - when: {destroyed: enemy}
    do:
      - burst: {at: enemy, count: 16, color: white, end_color: orchid, size: 5, speed: 55}
      - spawn: {use: coin, at: enemy}

  - when: {spawned: spit}
    do: {play: {beep: 300, to: 560, wave: sine, volume: 0.5}}
  - when: {spawned: spit, near: [spit, toadstool]}
    do: {animate: {who: toadstool, clip: spit}}
  - when: {touch: [sword, shot]}
    do: [{destroy: shot}, {burst: {at: shot, count: 6, size: 3, speed: 40}}, {play: {beep: 900, to: 1400, wave: sine, volume: 0.4}}]
  - {when: {touch: [shot, wall]}, do: {destroy: shot}}
  - {when: {touch: [shot, player]}, do: {destroy: shot}}
