size: [200, 100]
tick_rate: 30
vars: {score: 0}
controls: {left: left, right: right, jump: space}
entities:
  - {position: [0, 80], hitbox: [200, 20], solid: true}
  - {name: guard, position: [50, 70], hitbox: [10, 10], gravity: 900, patrol: {speed: 60}}
rules:
  - {when: {every: 1}, do: {goto: {level: pack.yaml, keep: score}}}
