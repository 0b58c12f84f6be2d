size: [480, 320]
background: darkgreen
systems: cards.py
vars: {me: 12, foe: 15, value: 0, deck: []}
prefabs:
  card: {anchor: center, draggable: {back: on_miss}, shape: {fill: ivory, size: [60, 84]},
         text: {color: black, size: 32, align: center}}
  pile: {anchor: center, shape: {fill: none, outline: ivory, size: [100, 110]}, text: {align: center}}
entities:
  - {use: pile, name: attack, position: [170, 110], text: Attack}
  - {use: pile, name: heal, position: [310, 110], text: Heal}
  - {tag: slot, position: [160, 250]}
  - {tag: slot, position: [240, 250]}
  - {tag: slot, position: [320, 250]}
  - {position: [10, 10], text: "You {me}   Foe {foe}"}
rules:
  - {when: start, do: {deal: slot}}
  - {when: {none: card}, do: {deal: slot}}
  - {when: {drop: [card, attack]}, do: [{read_card: card}, {subtract: {foe: "{value}"}}, {destroy: card}]}
  - {when: {drop: [card, heal]}, do: [{read_card: card}, {add: {me: "{value}"}}, {destroy: card}]}
