# The Lamp of Wick starts here, in the village. Its other rooms, and all that they share, are in adventure/.
id: tumble-adventure
include: adventure/green.yaml

prefabs:
  to_woods: {use: way_out, portal: {level: adventure/woods.yaml, at: from_village}}
  to_mere: {use: way_out, portal: {level: adventure/mere.yaml, at: from_village}}

entities:
  - {use: player, position: [243, 184]}
  - {use: doorstep, name: shop_door, position: [354, 96], portal: {level: adventure/shop.yaml, at: entrance}}
  - {use: doorstep, name: mill_door, position: [242, 80]}
  - {use: sign, name: signpost, position: [416, 128]}
  - {use: hen, position: [66, 222], look: {visible: "{found_marge}"}}
  - {use: hen, position: [98, 236], look: {visible: "{found_peck}"}}
  - {use: hen, position: [84, 212], look: {visible: "{found_gerald}"}}

rules:
  - when: start
    if: {armed: false}
    do:
      - cutscene
      - wait: 0.5
      - say:
          speaker: Granny Tallow
          text:
            - Pip! The Great Lamp is out. Three hundred years it burned, and it goes on my shift.
            - Something with wings took the flame in the night. Big wings. Dusty ones.
      - camera: {to: mill, over: 0.8}
      - say: {speaker: Granny Tallow, text: "It went down under the old mill. Bram has the key."}
      - camera: {to: player, over: 0.6}
      - ask:
          speaker: Granny Tallow
          text: Someone young and brave must fetch it back before dark.
          choices:
            "I'll go!": {say: {speaker: Granny Tallow, text: "Good. I had already packed your lunch."}}
            "Who?": {say: {speaker: Granny Tallow, text: "Well, someone young."}}
      - set: {armed: true}
      - play: sound/key.wav
      - spawn: {use: prize, at: player, sprite: {frame: 0}}
      - wait: 0.7
      - say: You got the Wick Trimmer! It is a sword, but Granny won't have it called one. Space swings it.
      - save_game

  - when: {press: talk, near: [player, granny]}
    if: {has_key: false}
    do: {say: {speaker: Granny Tallow, text: "Bram is by his hen run, looking at where hens used to be. Ask him for the key."}}
  - when: {press: talk, near: [player, granny]}
    if: {has_key: true}
    do: {say: {speaker: Granny Tallow, text: "To the mill, dear. And if you must be eaten, bring the sword back first."}}
  - when: {press: talk, near: [player, granny]}
    if: {hearts: {below: "{most_hearts}"}}
    do:
      - say: {speaker: Granny Tallow, text: "You look peaky. Have a biscuit."}
      - set: {hearts: "{most_hearts}"}
      - play: sound/key.wav

  - when: {press: talk, near: [player, bram]}
    if: {asked: false, hens: {below: 3}}
    do:
      - say:
          speaker: Bram
          text:
            - The mill key? I keep it somewhere safe. Under a hen.
            - Only the hens have bolted, all three, and one of them took it with her.
            - Two ran east to the woods, and Gerald went south to the mere. Bring my girls home, Pip.
      - set: {asked: true, goal: "Find Bram's three hens"}
  - when: {press: talk, near: [player, bram]}
    if: {asked: true, hens: {below: 3}}
    do: {say: {speaker: Bram, text: "That's {hens} of 3. Two went east and one south. Try behind the bushes: they think it makes them invisible."}}
  - when: {press: talk, near: [player, bram]}
    if: {hens: 3, has_key: false}
    do:
      - say: {speaker: Bram, text: "Marge! Peck! Gerald! Oh, you wicked girls. Gerald, spit it out."}
      - play: sound/cluck.wav
      - wait: 0.6
      - set: {has_key: true, goal: "Take a lantern into the mill"}
      - add: {coins: 10}
      - play: sound/key.wav
      - spawn: {use: prize, at: player, sprite: {frame: 1}}
      - wait: 0.7
      - say: You got the mill key, still warm, and 10 coins.
      - say: {speaker: Bram, text: "It's black as a boot down there. Mr Puddock sells lanterns."}
      - save_game
  - when: {press: talk, near: [player, bram]}
    if: {has_key: true}
    do: {say: {speaker: Bram, text: "I've had a word with them. They took it badly."}}

  - when: {press: talk, near: [player, tansy]}
    do:
      - set:
          gossip:
            one_of:
              - If you hit a toadstool's spit with a sword, it pops. I've been told not to know that.
              - Bushes with berries have hearts in. That's just science.
              - I saw the thief! She had a crown on. I'm going to be a thief too.
              - People keep money in pots and then act surprised.
      - say: {speaker: Tansy, text: "{gossip}"}
  - when: {press: talk, near: [player, lamp]}
    do: {say: "The Great Lamp of Wick. Without its flame, it is the Great Pole of Wick."}
  - when: {press: talk, near: [player, signpost]}
    do: {say: "East: Tangle Wood. South: Mumble Mere. Here: this sign."}

  - when: {touch: [player, mill_door]}
    if: {has_key: false}
    do: {say: {speaker: Pip, text: "Locked. Bram has the key."}}
  - when: {touch: [player, mill_door]}
    if: {has_key: true, has_lantern: false}
    do: {say: {speaker: Pip, text: "It's very dark down there. I'm not scared. I'd just like to go shopping first."}}
  - when: {touch: [player, mill_door]}
    if: {has_key: true, has_lantern: true}
    do: [{play: sound/door.wav}, {goto: {level: adventure/mill.yaml, at: entrance, fade: 0.2}}]
