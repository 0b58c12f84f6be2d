# A click on a plot builds the chosen tool. A click on a tower puts the marker on it, to upgrade or sell it.
vars:
  tool: bow1
  price: 20
  reach: 110
  picture: 1
  about: "Bow: quick arrows, at one creep"
  ghost_tint: white
  chosen: ""
  upgrade: ""
  upgrade_price: 0
  refund: 0
  marked: false
  upgradable: false

prefabs:
  ghost:
    anchor: center
    position: [24, 24]
    sprite: {image: ../art/towers/ghosts.png, frame_size: [48, 80], frame: "{picture}", offset: [0, -16]}
    shape: {radius: "{reach}", fill: "#ffffff30", outline: white, outline_width: 2}
    look: {opacity: 0.7, tint: "{ghost_tint}"}
    attach: true
    layer: 2
  marker:
    position: [22, 22]
    hitbox: [4, 4]
    shape: {size: [54, 54], offset: [-25, -25], fill: none, outline: gold, outline_width: 3, corner_radius: 8}
    tween: {scale: 1.08, duration: 0.4, then: reverse}
    layer: 2
  cross:
    shape: {points: [[8, 8], [40, 40], [24, 24], [40, 8], [8, 40]], closed: false, outline: "#f04c5c", outline_width: 8}
    tween: {opacity: 0, duration: 0.9, ease: in, then: destroy}
    layer: 3
  complaint:
    position: [24, -26]
    text: {size: 18, bold: true, align: center, color: white, outline: "#b82f52"}
    tween: {move: [0, -14], opacity: 0, duration: 1.3, ease: in, then: destroy}
    layer: 3

rules:
  - when: {click: plot}
    if: {state: playing, gold: {at_least: "{price}"}}
    do: [{destroy: marker}, {build: {what: "{tool}", on: plot, price: "{price}"}}]
  - when: {click: plot}
    if: {state: playing, gold: {below: "{price}"}}
    do:
      - destroy: marker
      - spawn: {use: complaint, at: plot, text: Too dear}
      - flash: {who: purse, color: red, duration: 0.3}
      - play: ../sound/towers_refuse.wav
  - when: {blocked: plot}
    do:
      - spawn: {use: cross, at: plot}
      - spawn: {use: complaint, at: plot, text: In the way!}
      - shake: {by: [3, 0], times: 2}
      - play: ../sound/towers_refuse.wav
  - when: {spawned: tower}
    do: [{play: ../sound/towers_build.wav}, {burst: {at: tower, count: 22, color: "#ede6da", size: 10, speed: 110}}]
  - {when: {hover: plot}, if: {state: playing}, do: {spawn: {use: ghost, at: plot}}}
  - {when: {unhover: plot}, do: {destroy: ghost}}

  - when: {click: tower}
    if: {state: playing}
    do: [{destroy: marker}, {spawn: {use: marker, at: tower}}, {play: {beep: 660, wave: sine, volume: 0.4}}]
  - {when: {spawned: marker}, do: {set: {marked: true}}}
  - {when: {none: marker}, do: {set: {marked: false, upgradable: false}}}
  - when: {click: upgrade, near: [marker, tower], within: 0}
    do: [{build: {what: "{upgrade}", on: tower, price: "{upgrade_price}"}}, {play: ../sound/towers_upgrade.wav}]
  - when: {click: sell, near: [marker, tower], within: 0}
    do:
      - add: {gold: "{refund}"}
      - spawn: {use: plot, at: tower}
      - burst: {at: tower, count: 20, color: gold}
      - destroy: tower
      - destroy: marker
      - play: ../sound/coin.wav

  - when: {click: buy_wall}
    do: {set: {tool: wall, price: 2, reach: 1, picture: 0, about: "Wall: makes them go the long way"}}
  - when: {click: buy_bow}
    do: {set: {tool: bow1, price: 20, reach: 110, picture: 1, about: "Bow: quick arrows, at one creep"}}
  - when: {click: buy_cannon}
    do: {set: {tool: cannon1, price: 35, reach: 110, picture: 2, about: "Cannon: blasts a crowd, but not bats"}}
  - when: {click: buy_frost}
    do: {set: {tool: frost1, price: 30, reach: 80, picture: 3, about: "Frost: slows all that are near"}}
  - when: {click: buy_spark}
    do: {set: {tool: spark1, price: 50, reach: 180, picture: 4, about: "Spark: reaches far, through a whole row"}}
  - when: {click: buy}
    do: [{destroy: marker}, {destroy: highlight}, {spawn: {use: highlight, at: buy}}, {play: {beep: 520, wave: sine}}]

  # What the buttons offer for the tower under the marker.
  - {when: {touch: [marker, wall]}, do: {set: {chosen: Wall, refund: 1, upgradable: false}}}
  - when: {touch: [marker, bow1]}
    do: {set: {chosen: Bow I, refund: 15, upgradable: true, upgrade: bow2, upgrade_price: 25}}
  - when: {touch: [marker, bow2]}
    do: {set: {chosen: Bow II, refund: 33, upgradable: true, upgrade: bow3, upgrade_price: 50}}
  - when: {touch: [marker, bow3]}
    do: {set: {chosen: Bow III, refund: 71, upgradable: false}}
  - when: {touch: [marker, cannon1]}
    do: {set: {chosen: Cannon I, refund: 26, upgradable: true, upgrade: cannon2, upgrade_price: 40}}
  - when: {touch: [marker, cannon2]}
    do: {set: {chosen: Cannon II, refund: 56, upgradable: true, upgrade: cannon3, upgrade_price: 75}}
  - when: {touch: [marker, cannon3]}
    do: {set: {chosen: Cannon III, refund: 112, upgradable: false}}
  - when: {touch: [marker, frost1]}
    do: {set: {chosen: Frost I, refund: 22, upgradable: true, upgrade: frost2, upgrade_price: 25}}
  - when: {touch: [marker, frost2]}
    do: {set: {chosen: Frost II, refund: 41, upgradable: true, upgrade: frost3, upgrade_price: 45}}
  - when: {touch: [marker, frost3]}
    do: {set: {chosen: Frost III, refund: 75, upgradable: false}}
  - when: {touch: [marker, spark1]}
    do: {set: {chosen: Spark I, refund: 37, upgradable: true, upgrade: spark2, upgrade_price: 55}}
  - when: {touch: [marker, spark2]}
    do: {set: {chosen: Spark II, refund: 78, upgradable: true, upgrade: spark3, upgrade_price: 100}}
  - when: {touch: [marker, spark3]}
    do: {set: {chosen: Spark III, refund: 153, upgradable: false}}
