include: shared.yaml
music: ../sound/depths.ogg
darkness: 0.95

prefabs:
  cold: {use: brazier, remember: true, light: {radius: 22, color: orangered, flicker: 0.2}}

map:
  tile: 16
  legend: {
    "#": wall, "=": rock, "*": crystal, O: boulder, F: cold, u: pot, C: chest, r: berries,
    m: moth, s: slime, t: toadstool, G: {use: gate, remember: true, light: {radius: 40, color: hotpink}},
    D: {use: doorway, portal: {level: lair.yaml, at: entrance}}, "2": {use: arrival, name: from_lair},
    v: {use: steps, portal: {level: cellar.yaml, at: from_below}}, "1": {use: arrival, name: entrance},
  }
  rows: |
    ###################=D=####################
    ##=========########=2=#########=========##
    #==.......==#####===G===######==.....*.==#
    #=..F...m..==##===.....===###==..m....F.=#
    #=*.........====..r...r..=====..........=#
    #==...O..m..........................O.t.=#
    ##==.......====....*.*....====....m....==#
    ###==..=====##=...........=##====.....==##
    ####=..=######==....m....==#####==..===###
    ###==..==######==.......==#######=..=#####
    ##==....==######==.....==#========..==####
    ##=..s...=======#==...==#==.C..==....=####
    ##=u....r==.C.u=##=...=##=*..........=####
    ##==..=====....====...==#==...====.s.=####
    ###=..=###==.m..==.....==#=====##=..r=####
    ##==..==###==...........==#######=..==####
    #==....==###==*...O...O..==####===..===###
    #=..m...======............======......==##
    #=...........s................m....t...==#
    #=.F..O........==...*...====............=#
    #=.......t.======.......=##==..O.....F..=#
    #==*..r...==####==..1..==###==...m.....*=#
    ##===...===######==...==#####===..u..====#
    ####=====#########==v==########=======####

entities:
  - {backdrop: ../art/adventure/earth.png, layer: -2}
  - {use: banner, text: The Underneath}

rules:
  - when: start
    if: {braziers: 0}
    do:
      - set: {goal: Strike the four braziers alight}
      - wait: 1
      - say: {speaker: Pip, text: "Old braziers, still smouldering. A good whack should wake them. It works on Bram."}
  - when: {touch: [sword, cold]}
    do:
      - destroy: cold
      - spawn: {use: brazier, at: cold, remember: true}
      - spawn: {use: flame, at: cold, remember: true}
      - burst: {at: cold, count: 30, color: gold, end_color: orangered, size: 4, speed: 80}
      - play: ../sound/kindle.wav
      - add: {braziers: 1}
      - set: {goal: "Braziers lit: {braziers} of 4"}
      - save_game
  - when: {var: {braziers: 4}}
    do:
      # The gate goes before anything that takes time, so that no saved game has four fires and a shut gate.
      - destroy: gate
      - set: {goal: Go through the north gate}
      - freeze: 0.6
      - play: ../sound/door.wav
      - shake: {times: 8}
      - say: Far to the north, a gate grinds open. Somebody says, "Oh, bother."
      - save_game
