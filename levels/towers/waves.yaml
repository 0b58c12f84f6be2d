# A nest spawns creeps at the gate for as long as it lives. A wave is over when no nest or creep is left.
vars: {wave: 0, strength: 1, resting: true, countdown: 40, coming: Slimes}

prefabs:
  nest: {tag: foe, position: [12, 300], spawner: {first: 0.3}}
  slimes: {use: nest, spawner: {prefab: slime, every: 0.8}}
  imps: {use: nest, spawner: {prefab: imp, every: 0.5}}
  beetles: {use: nest, spawner: {prefab: beetle, every: 1.6}}
  jellies: {use: nest, spawner: {prefab: jelly, every: 1.5}}
  bats: {use: nest, spawner: {prefab: bat, every: 0.9}}
  court: {use: nest, spawner: {prefab: king, first: 4, limit: 1}}

rules:
  - {when: {every: 1}, if: {resting: true, countdown: {above: 0}}, do: {add: {countdown: -1}}}
  - {when: {click: send}, do: [{add: {score: "{countdown}"}}, {set: {countdown: 0}}]}
  - when: {var: {countdown: 0}}
    do: [{set: {resting: false}}, {add: {wave: 1}}, {play: ../sound/towers_horn.wav}]
  - when: {var: {resting: false}}
    do: {spawn: {use: banner, text: "Wave {wave}"}}
  - when: {none: foe}
    if: {wave: {below: 10}, lives: {above: 0}}
    do:
      - set: {resting: true, countdown: 20}
      - add: {gold: 25, score: 100}
      - add: {score: "{lives}"}
      - spawn: {use: banner, text: {text: "Wave cleared: +25 gold", size: 36}}
      - play: ../sound/key.wav

  - when: {var: {wave: 1}}
    do: [{set: {strength: 1, coming: Quick imps}}, {spawn: {use: slimes, lifetime: 8}}]
  - when: {var: {wave: 2}}
    do: [{set: {strength: 1.4, coming: Tough beetles}}, {spawn: {use: imps, lifetime: 6}}]
  - when: {var: {wave: 3}}
    do:
      - set: {strength: 1.8, coming: "Bats, which fly"}
      - spawn: {use: beetles, lifetime: 8}
      - spawn: {use: slimes, lifetime: 5}
  - when: {var: {wave: 4}}
    do: [{set: {strength: 2.4, coming: "Jellies, which split"}}, {spawn: {use: bats, lifetime: 9}}]
  - when: {var: {wave: 5}}
    do: [{set: {strength: 3.4, coming: Slimes and imps}}, {spawn: {use: jellies, lifetime: 9}}]
  - when: {var: {wave: 6}}
    do:
      - set: {strength: 4.6, coming: Beetles and bats}
      - spawn: {use: slimes, lifetime: 10}
      - spawn: {use: imps, lifetime: 7}
  - when: {var: {wave: 7}}
    do:
      - set: {strength: 5.8, coming: Jellies and imps}
      - spawn: {use: beetles, lifetime: 12}
      - spawn: {use: bats, lifetime: 9}
  - when: {var: {wave: 8}}
    do:
      - set: {strength: 6.6, coming: All of them}
      - spawn: {use: jellies, lifetime: 10}
      - spawn: {use: imps, lifetime: 8}
  - when: {var: {wave: 9}}
    do:
      - set: {strength: 7.6, coming: The Slime King}
      - spawn: {use: beetles, lifetime: 11}
      - spawn: {use: slimes, lifetime: 11}
      - spawn: {use: bats, lifetime: 9}
  - when: {var: {wave: 10}}
    do:
      - set: {strength: 8.4}
      - spawn: {use: court, lifetime: 5}
      - spawn: {use: jellies, lifetime: 9}
      - spawn: {use: imps, lifetime: 10}
      - music: {file: ../sound/towers_king.ogg, volume: 0.4, fade: 1}
