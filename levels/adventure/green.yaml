# The village green, which is seen by day in adventure.yaml and by night in ending.yaml.
include: shared.yaml
music: ../sound/village.ogg

prefabs:
  house:
    hitbox: {size: [72, 32], offset: [4, 0]}
    solid: true
    sprite: {image: ../art/adventure/houses.png, frame_size: [80, 64], offset: [0, -30]}

map:
  tile: 16
  legend: {
    T: tree, ":": path, ",": daisies, "'": poppies, "-": fence, "|": post, b: bush, u: pot, B: barrel, ^: bank, "~": water,
    H: house, h: {use: house, sprite: {frame: 1}}, S: {use: house, sprite: {frame: 2}},
    ">": to_woods, v: to_mere,
    "1": {use: path, name: from_woods}, "2": {use: path, name: from_mere},
    "3": {use: path, name: from_shop}, "4": {use: path, name: from_mill},
  }
  rows: |
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTT.T...T.TTTTTTTTTTT
    TT.T..T..T..........T..T..T.TT
    TT..........,.....'.........TT
    T..H.....u........B.S......uTT
    T.........,..B.............uTT
    TT...:.......,.4......:..,..TT
    T..,.:.........:...'..3.....TT
    T....:......:::::::...:......T
    TT...::::::::::::::::::::::1:>
    T.'.........:::::::::::::::::>
    T...........:::::::....'.....T
    TT.------.,.:::::::..h.......T
    T..|....|.....::............TT
    T..|....|.....::..'....,.....T
    T..|....|..,..::....^^^^..b..T
    TT.------.....2:....~~~~....TT
    T.......b.....::..,.......T..T
    TT.T.T.T.T.TT.::.TT.T.T.T.TTTT
    TTTTTTTTTTTTTTvvTTTTTTTTTTTTTT

entities:
  - {backdrop: ../art/adventure/grass.png, layer: -2}
  - {name: mill, position: [224, 48], hitbox: [48, 32], solid: true, sprite: {image: ../art/adventure/mill.png, offset: [0, -38]}}
  - position: [216, 2]
    sprite: {image: ../art/adventure/sails.png, frame_size: [64, 64]}
    animation: {frames: 9, every: 0.2}
    layer: 1
  - name: lamp
    tag: talker
    position: [236, 152]
    hitbox: [24, 12]
    solid: true
    sprite: {image: ../art/adventure/lamp.png, frame_size: [32, 64], offset: [-4, -50]}
  - {use: villager, name: granny, position: [210, 172], animation: {frames: [0, 1]}}
  - {use: villager, name: bram, position: [152, 216], animation: {frames: [2, 3], every: 0.8}}
  - {use: villager, name: tansy, position: [300, 240], animation: {frames: [6, 7], every: 0.3}}
