include: shared.yaml
music: ../sound/village.ogg
camera: {size: [960, 576], zoom: 4}

prefabs:
  shelf: {use: block, sprite: {image: ../art/adventure/furniture.png, frame_size: [16, 24], offset: [0, -8]}}
  counter: {use: shelf, sprite: {frame: 1}}

map:
  tile: 16
  legend: {
    "#": wall, "=": plaster, s: shelf, c: counter, B: barrel, u: pot,
    "@": {use: arrival, name: entrance}, v: {use: steps, portal: {level: ../adventure.yaml, at: from_shop}},
  }
  rows: |
    ###############
    ##===========##
    ##=sss...sss=##
    ##=B.......B=##
    ##=ccccccccc=##
    ##=........u=##
    ##=B...@...u=##
    ##=BB.......=##
    ##=====v=====##

entities:
  - {backdrop: ../art/adventure/boards.png, layer: -2}
  - {use: villager, name: puddock, position: [114, 54], hitbox: [12, 24], animation: {frames: [4, 5]}}
  - {use: item, position: [66, 60], sprite: {frame: 4}, layer: 1}
  - {use: item, position: [146, 60], sprite: {frame: 3}, layer: 1}
  - {use: item, name: last_lantern, position: [90, 60], sprite: {frame: 2}, layer: 1, remember: true}

rules:
  - when: {destroyed: pot}
    do: {say: {speaker: Mr Puddock, text: "That was my aunt's. I never liked her. Carry on."}}
  - when: {press: talk, near: [player, puddock]}
    do:
      - ask:
          speaker: Mr Puddock
          text: "Lantern 20, boots 15, whetstone 25, stout heart 25. You have {coins}, so I shall show you only what won't upset you."
          choices:
            "Lantern, for dark places (20)":
              if: {has_lantern: false, coins: {at_least: 20}}
              again: true
              do:
                - add: {coins: -20}
                - set: {has_lantern: true, glow: 76}
                - destroy: last_lantern
                - play: ../sound/key.wav
                - say: {speaker: Mr Puddock, text: "One careful owner. We found it next to his hat."}
            "Boots, to walk faster (15)":
              if: {pace: 78, coins: {at_least: 15}}
              again: true
              do:
                - add: {coins: -15, pace: 18}
                - play: ../sound/key.wav
                - say: {speaker: Mr Puddock, text: "Seven-league boots. They shrank in the wash."}
            "Whetstone, to hit twice as hard (25)":
              if: {power: 1, coins: {at_least: 25}}
              again: true
              do:
                - add: {coins: -25, power: 1}
                - play: ../sound/key.wav
                - say: {speaker: Mr Puddock, text: "It may look like any old stone. That is how you know it's genuine."}
            "Stout heart, one more for good (25)":
              if: {most_hearts: {below: 6}, coins: {at_least: 25}}
              again: true
              do:
                - add: {coins: -25, most_hearts: 1}
                - set: {hearts: "{most_hearts}"}
                - play: ../sound/key.wav
                - say: {speaker: Mr Puddock, text: "Don't ask whose."}
            "Goodbye":
              say: {speaker: Mr Puddock, text: "Slimes carry coins, you know. Nobody has worked out where."}
      - save_game
