include: green.yaml
darkness: "{night}"
vars: {night: 0.8}

prefabs:
  to_woods: {use: way_out, solid: true}
  to_mere: {use: way_out, solid: true}
  firework: {position: [{between: [130, 370]}, {between: [90, 140]}], lifetime: 0.5, light: {radius: 60, color: pink}}
  prompt: {}  # Nobody needs talking to now.
  credit: {use: label, text: {align: center}}

controls: {again: [n, pad1_y]}

entities:
  - {use: hen, position: [282, 168]}
  - {use: hen, position: [298, 156]}
  - {use: hen, position: [296, 180]}
  - {use: villager, name: puddock, position: [190, 150], animation: {frames: [4, 5]}}

rules:
  - when: start
    do:
      - cutscene
      - set: {night: 0.8, goal: ""}
      - change: {bram: {position: [272, 146]}, tansy: {position: [268, 184]}}
      - walk: {who: player, to: [243, 172], speed: 50}
      - say: {speaker: Granny Tallow, text: "There you are. Up you go, then, and mind your eyebrows."}
      - wait: 0.5
      - play: ../sound/kindle.wav
      - change: {lamp: {sprite: {frame: 1}, light: {radius: 150, color: "#ffe0a0", strength: 1.6, flicker: 0.03, offset: [0, -30]}}}
      - burst: {at: lamp, offset: [0, -36], count: 120, color: gold, end_color: orangered, size: 4, speed: 110, life: 1.4}
      - set: {night: 0.72}
      - wait: 1.2
      - spawn:
          position: [280, 10]
          sprite: {image: ../art/adventure/duchess.png, frame_size: [64, 56]}
          animation: {frames: [3, 4, 5, 4], every: 0.14}
          tween: {move: [-14, 78], duration: 1.6, ease: out}
          layer: 1
      - wait: 1.8
      - say: {speaker: Bram, text: "That's a big hen."}
      - say: {speaker: The Duchess, text: "It is smaller than I am used to. But it is rather nice with people round it."}
      - say: {speaker: Granny Tallow, text: "Up all night, are you? Then you've got the night shift. Well done, Pip."}
      - set: {won: 1}
      - play: ../sound/win.wav
      - spawn: {use: credit, position: [480, 400], text: {text: The End, size: 56, color: "#ffd447"}}
      - spawn: {use: credit, position: [480, 478], text: "Time {minutes}:{seconds:02d}     Little lie downs: {faints}"}
      - spawn: {use: hint, text: "N: new game"}

  - when: {every: 0.7}
    if: {won: 1}
    do: {spawn: firework}
  - when: {spawned: firework}
    do: {burst: {at: firework, count: 50, color: white, end_color: hotpink, size: 3, speed: 55, gravity: 30, life: 1.2}}
  - when: {press: again}
    if: {won: 1}
    do: {new_game: {fade: 0.5}}
