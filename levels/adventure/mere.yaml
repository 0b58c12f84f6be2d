include: wilds.yaml

map:
  tile: 16
  legend: {
    T: tree, ":": path, ",": daisies, '"': reeds, O: boulder, b: bush, r: berries, C: chest, s: slime, t: toadstool,
    ^: bank, "~": water, "=": bridge, G: {use: stray, name: gerald}, "!": {use: sign, name: notice},
    V: {use: way_out, portal: {level: ../adventure.yaml, at: from_mere}}, "1": {use: path, name: from_village},
    W: {use: way_out, portal: {level: woods.yaml, at: from_mere}}, "2": {use: path, name: from_woods},
  }
  rows: |
    TTTTVVTTTTTTTTTTTTTTTTTTTTTTTTTTTTWWTTTT
    TTT.::.TTTTTTTTTTTTTTTTTTTTTTTTTT.::.TTT
    TT..::..TT..T..T..T..T..T..T..TT..::..TT
    TT..1:!.T.....,..........r.....T..2:..TT
    TTT.::..T..s.........s............::...T
    TTTbbbbTT.....:::::::::::::::::::::..,.T
    TT..::........:..."....."......s.......T
    T.,.:::::::::::.^^^^^^^^^^^^^..........T
    T.......:...".^^~~~~~~~~~~~~~^^^.".t..TT
    T..r....:...^^~~~~~~~~~~~~~~~~~~^^.....T
    TT......:..^~~~~~.t..,..."~~~~~~~~^...TT
    T...s...:..~~~~~~...bbb...~~~~~~~~~.O..T
    T.......:."~~~~~~...bGb...=========..s.T
    TT..O...:..~~~~~~"..bbb...=========....T
    T.......:...~~~~~.,......t^^^^^^^^^..r.T
    T..t....:...~~~~~^^^^^^^^^~~~~~~~~~...TT
    TT......:...."~~~~~~~~~~~~~~~~~~."..:..T
    TTTbbTT.:.......~~~~~~~~~~~~~.......:..T
    TT....T.:..s....."......."....s.....:.TT
    T..C..T.:::::::::::::::::::::::::::::..T
    TT..,.T.....r........t......,........TTT
    TTT..TTT..T...T....T...T...T...T...TTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT

entities:
  - {use: banner, text: Mumble Mere}

rules:
  - when: {press: talk, near: [player, notice]}
    do: {say: "MUMBLE MERE. No swimming. No spitting. (The toadstools cannot read.)"}
  - when: {destroyed: gerald}
    do:
      - set: {found_gerald: true}
      - wait: 0.3
      - say: {speaker: Gerald, text: Clonk.}
      - say: Gerald has certainly not swallowed a key. She jingles off home.
