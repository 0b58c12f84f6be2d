title: Village
size: [960, 360]
background: "#3f7048"
camera: {follow: player, size: [640, 360]}
controls: {left: left, right: right, up: up, down: down, use: [e, space]}
vars: {gold: 25, potions: 0, quest: false}

prefabs:
  person: {shape: {size: [24, 32], fill: tan, corner_radius: 8}, solid: true}

entities:
  - {name: well, position: [300, 120], shape: {size: [40, 40], fill: slategray, corner_radius: 20}}
  - {name: cave, position: [860, 100], shape: {size: [70, 70], fill: black, corner_radius: 16}}
  - {name: elder, use: person, position: [100, 76], shape: {fill: lavender}}
  - {name: trader, use: person, position: [100, 280]}
  - name: player
    position: [100, 120]
    shape: {size: [24, 32], fill: tomato, corner_radius: 8}
    body: slide
    move: {speed: 140, left: left, right: right, up: up, down: down}

rules:
  - when: {press: use, near: [player, elder]}
    if: {quest: false}
    do:
      - cutscene
      - say: {speaker: Elder, text: "Come to the well. You can see it from there."}
      - walk: {who: player, to: [260, 124]}
      - wait: 0.5
      - camera: {to: cave, over: 1}
      - ask:
          speaker: Elder
          text: ["Something took our lantern into that cave.", "Will you go?"]
          choices:
            "Yes": {set: {quest: true}}
            "No": {say: A pity.}

  - when: {press: use, near: [player, trader]}
    do:
      ask:
        speaker: Trader
        text: "You have {gold} gold. What will it be?"
        choices:
          "A potion, for 10": {if: {gold: {at_least: 10}}, do: {add: {gold: -10, potions: 1}}, again: true}
          "Nothing": []
