include: wilds.yaml

map:
  tile: 16
  legend: {
    T: tree, ":": path, ",": daisies, "'": poppies, O: boulder, b: bush, r: berries, C: chest, s: slime, t: toadstool,
    M: {use: stray, name: marge}, P: {use: stray, name: peck}, "!": {use: sign, name: notice},
    "<": {use: way_out, portal: {level: ../adventure.yaml, at: from_woods}}, "1": {use: path, name: from_village},
    v: {use: way_out, portal: {level: mere.yaml, at: from_woods}}, "2": {use: path, name: from_mere},
  }
  rows: |
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT
    TTT.T.T.TTTTT..T..T...TTTTTT..T..T..TTT.T.TT
    TT..,....TTT...........TTTT.....,....T....TT
    T..C..s...TT..'...s.....TT..s........b..M..T
    TT......,.bb.........,..........t....b.'..TT
    TTT..r....bb....::::::::::::::.......T....TT
    TTTT.....TTT....:...........,:...s..TTTTTTTT
    TTTTTTTTTTTT.,..:..TTTTTTT...:.....TTTTTTTTT
    TT.T..T..TT.....:.TTTTTTTTT..:..r...TTT.T.TT
    T...!..'.b....s.:..TTTTTTT...:.............T
    <:1::::::b:::::::...TTTTT..'.:....O..s..,..T
    <::::::::b......:.,..TTT.....:.............T
    T..,.....b..r...:............::::::::..O..TT
    TT......TTT.....:....s....O.........:....TTT
    TTTTTTTTTTTT....:.................,.:.s...TT
    TTTTTTTTTTTTT.b.:.b..TTTTTTT........:......T
    TT.T..TT.T..T...:...TTTTTTTTT..r....:...'..T
    T..,...T........:....TTT.T.TTT......:.....TT
    T.P....b..s.....:..,..TT.....TT.....:....TTT
    T....'.b....:::::.....bb..C..TTT...::...TTTT
    TT.....T.......s......bb.....TTTT..2:..TTTTT
    TTT...TTT..t.......r..TT...,.TTTT..::..TTTTT
    TTTT.TTTTT...,.......TTTT...TTTTTT.::.TTTTTT
    TTTTTTTTTTTT.T.T.T.TTTTTTTTTTTTTTT.::.TTTTTT
    TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTvvTTTTTTT

entities:
  - {use: banner, text: Tangle Wood}

rules:
  - when: {press: talk, near: [player, notice]}
    do: {say: "PLEASE DO NOT CUT THE BUSHES by facing them and pressing Space."}
  - when: {destroyed: marge}
    do:
      - set: {found_marge: true}
      - wait: 0.3
      - say: {speaker: Marge, text: Bok.}
      - say: Marge was just leaving anyway. She stalks off home.
  - when: {destroyed: peck}
    do:
      - set: {found_peck: true}
      - wait: 0.3
      - say: {speaker: Peck, text: "Bok? Bok bok!"}
      - say: Peck had thought that this was home. She sets off to try the other one.
