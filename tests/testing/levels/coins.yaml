title: Coins
size: [320, 120]
vars: {score: 0}
settings:
  speed: {default: 120, min: 60, max: 240}
controls:
  left: left
  right: right
entities:
  - {name: player, position: [10, 50], hitbox: [16, 16], shape: {fill: navy}, edges: clamp,
     move: {speed: "{speed}", left: left, right: right}}
  - {tag: coin, position: [{between: [80, 100]}, 54], hitbox: {radius: 4}, shape: {fill: gold}}
  - {tag: coin, position: [200, 54], hitbox: {radius: 4}, shape: {fill: gold}}
rules:
  - when: {touch: [player, coin]}
    do: [{destroy: coin}, {add: {score: 1}}]
