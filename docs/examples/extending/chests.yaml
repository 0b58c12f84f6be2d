systems: chests.py
vars: {gold: 0, power: 2}
prefabs:
  chest: {hitbox: [48, 32], shape: brown, lock: {strength: 4}}
entities:
  - {use: chest, position: [100, 100]}
  - {use: chest, position: [200, 100]}
rules:
  - when: {click: chest}
    do: {force: {who: chest, by: "{power}"}}
  - when: {opened: chest}
    do: [{add: {gold: 10}}, {change: {chest: {shape: gold}}}]
