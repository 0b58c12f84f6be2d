# Coins and hearts, and what they are found in.
vars: {coins: 0}

prefabs:
  item: {sprite: {image: ../art/adventure/items.png, frame_size: [12, 12]}}
  prize: {use: item, position: [-1, -14], layer: 2, lifetime: 0.9, tween: {move: [0, -10], duration: 0.4, ease: back}}
  loot:
    position: [{between: [0, 6]}, {between: [-4, 0]}]
    hitbox: {size: [16, 16], offset: [-4, -4]}
    tween: {move: [0, 6], duration: 0.4, ease: bounce}
  coin:
    use: loot
    sprite: {image: ../art/adventure/coin.png, frame_size: [8, 8]}
    animation: {frames: 4}
    light: {radius: 14, color: gold}
  heart: {use: loot, sprite: ../art/adventure/heart.png, light: {radius: 14, color: pink}}

  bush: {use: block, sprite: {frame: 6}, layer: {flat: false}}
  berries: {use: bush, sprite: {frame: 7}}
  pot: {use: thing, sprite: {frame: 2}, remember: true}
  chest: {use: thing, remember: true}
  open_chest: {use: thing, sprite: {frame: 1}, remember: true}

rules:
  - when: {touch: [player, coin]}
    do: [{destroy: coin}, {add: {coins: 1}}, {play: ../sound/coin.wav}]
  - when: {touch: [player, heart]}
    if: {hearts: {below: "{most_hearts}"}}
    do: [{destroy: heart}, {add: {hearts: 1}}, {play: ../sound/key.wav}, {flash: {who: player, color: pink}}]
  - when: {var: {hearts: {above: "{most_hearts}"}}}
    do: {set: {hearts: "{most_hearts}"}}

  - when: {touch: [sword, bush]}
    do:
      - destroy: bush
      - play: ../sound/rustle.wav
      - burst: {at: bush, count: 14, color: "#c6ee7a", end_color: "#368a55", size: 4, speed: 60, gravity: 90}
  - when: {destroyed: berries}
    do: {spawn: {use: heart, at: berries}}
  - when: {touch: [sword, pot]}
    do:
      - destroy: pot
      - play: ../sound/brick.wav
      - burst: {at: pot, count: 12, color: "#ff9138", size: 4, speed: 70, gravity: 160}
      - spawn: {use: coin, at: pot, count: 2}
  - when: {touch: [player, chest]}
    do:
      - destroy: chest
      - spawn: {use: open_chest, at: chest}
      - burst: {at: chest, count: 24, color: gold, size: 3, speed: 90, spread: 70, gravity: 200, life: 0.8}
      - add: {coins: 10}
      - play: ../sound/key.wav
      - wait: 0.4
      - say: Ten coins! Nobody seems to be using them.
