# The Duchess has three phases, which begin as her health falls.
include: shared.yaml
music: ../sound/depths.ogg
darkness: "{gloom}"
vars: {gloom: 0.4, duchess_health: 60, phase: 0, recoil: 0}

prefabs:
  dust: {use: shot, sprite: {frame: 1}, light: {radius: 14, color: hotpink}}
  duchess:
    anchor: center
    hitbox: [26, 22]
    layer: {flat: true}  # so that her wings never hide Pip
    sprite: {image: ../art/adventure/duchess.png, frame_size: [64, 56]}
    animation: {frames: [0, 1, 2, 1], every: 0.11}
    light: {radius: 56, color: "#ffd0a0", flicker: 0.1}

map:
  tile: 16
  legend: {"#": wall, "=": rock, "*": crystal, r: berries, "1": {use: arrival, name: entrance}}
  rows: |
    ####################
    ##================##
    #==*............*==#
    ==................==
    =r................r=
    =..................=
    =..................=
    =..................=
    =r................r=
    ==................==
    #==*......1.....*==#
    ##================##

entities:
  - {backdrop: ../art/adventure/earth.png, layer: -2}
  - {use: duchess, name: boss, tag: danger, position: [160, 72], health: {var: duchess_health, points: 60, invulnerable: 0.45}}
  - {name: meter, hud: true, position: [330, 548], bar: {value: "{duchess_health}", max: 60, size: [300, 14], fill: hotpink, back: "#463f69"}}

rules:
  - when: start
    do:
      - set: {gloom: 0.4, phase: 1, recoil: 0, goal: Win back the flame}
      - cutscene
      - wait: 0.6
      - ask:
          speaker: The Duchess
          text:
            - A visitor! And it has brought me another little light. How thoughtful.
            - The flame? Certainly not. I found it. It was just lying about at the top of a pole.
          choices:
            "Give it back!": []
            "I think I left the kettle on.": {goto: {level: cave.yaml, at: from_lair, fade: 0.3}}
      - play: ../sound/screech.wav
      - music: ../sound/duchess.ogg
      - change:
          boss:
            path: {points: [[-80, 10], [0, 30], [80, 10]], speed: 42, then: loop, wait: 0.5}
            spawner: {prefab: dust, aim: player, count: 3, spread: 50, speed: 66, every: 1.7}

  - when: {touch: [sword, boss]}
    do: {hurt: {who: boss, by: "{power}", knock: "{recoil}"}}
  - when: {hurt: boss}
    do: [{flash: boss}, {play: ../sound/stomp.wav}, {burst: {at: boss, count: 10, color: pink, size: 4, speed: 80}}]
  - when: {spawned: dust}
    do: {play: ../sound/flap.wav}

  # She puts the lights out and gives chase, with her ladies-in-waiting.
  - when: {var: {duchess_health: {at_most: 40}}}
    do:
      - destroy: dust
      - freeze: 0.6
      - wait: 0.6
      - say: {speaker: The Duchess, text: "You have creased me. Ladies! The curtains!"}
      - set: {gloom: 0.93, phase: 2, recoil: 130}
      - play: ../sound/screech.wav
      - shake
      - spawn: {use: heart, position: [156, 150]}
      - change:
          boss:
            path: false
            body: slide
            chase: {who: player, speed: 32}
            spawner: false
      - spawn: {use: moth, position: [70, 40], chase: {within: 400}}
      - spawn: {use: moth, position: [240, 40], chase: {within: 400}}
  - when: {every: 5}
    if: {phase: 2}
    do: {spawn: {use: moth, position: [{one_of: [70, 240]}, 40], chase: {within: 400}}}

  # She takes the middle of the room, and fills it with rings of dust.
  - when: {var: {duchess_health: {at_most: 20}}}
    do:
      - freeze: 0.6
      - wait: 0.6
      - say: {speaker: The Duchess, text: "It is MINE, and I am NOT going back to the DARK!"}
      - set: {gloom: 0.6, phase: 3, recoil: 0}
      - play: ../sound/screech.wav
      - shake: {by: [8, 8], times: 6}
      - destroy: moth
      - spawn: {use: heart, position: [156, 150]}
      - change: {boss: {chase: false, look: {tint: "#ffb0a0"}, animation: {every: 0.06}}}
      - walk: {who: boss, to: [160, 84], speed: 110}
      - change:
          boss:
            path: {points: [[-50, 0], [50, 0]], speed: 30}
            spawner: {prefab: dust, count: 10, spread: 600, turn: 17, speed: 54, every: 1.3, first: 0.5}

  - when: {destroyed: boss}
    if: {hearts: {above: 0}}
    do:
      - cutscene
      - destroy: danger
      - destroy: meter
      - music
      - play: ../sound/explode.wav
      - shake: {by: [8, 8], times: 8}
      - burst: {at: boss, count: 160, color: white, end_color: hotpink, size: 6, speed: 150, life: 1.4}
      - spawn: {use: duchess, at: boss, animation: {frames: [4, 5], every: 0.5}}
      - set: {gloom: 0.3}
      - wait: 1.6
      - ask:
          speaker: The Duchess
          text:
            - Oh, take it, then. I only wanted a night light.
            - Have you any idea what it is to be a moth, and afraid of the dark? One is up ALL NIGHT.
          choices:
            "Come and live by our lamp.":
              say: {speaker: The Duchess, text: "With the public? ...I shall fetch my things."}
            "You could have asked.":
              - say: {speaker: The Duchess, text: "Asked. How very modern. Might I come and sit by it, then?"}
              - say: {speaker: Pip, text: "If you leave Granny's cardigans alone."}
      - goto: {level: ending.yaml, at: from_mill, fade: 1}
