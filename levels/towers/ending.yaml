# A win or a loss asks for a name, and then shows the best scores, which are saved.
vars: {verdict: "", player: "", best: [], best_names: "", best_scores: ""}
save: [player, best, best_names, best_scores]

prefabs:
  heading: {use: label, text: {size: 34, align: center, color: "#ffd447"}}
  column: {use: label, text: {size: 24, bold: false}}

rules:
  - when: {var: {lives: {at_most: 0}}}
    do:
      - set: {lives: 0, verdict: The keep has fallen, state: over}
      - change: {keep: {look: {tint: "#706080"}, animation: false}}
      - burst: {at: keep, count: 300, color: gold, end_color: darkred, size: 14, speed: 260, life: 1.2}
      - shake: {by: [9, 9], times: 6}
      - play: ../sound/lose.wav
  - when: {none: foe}
    if: {wave: 10, lives: {above: 0}}
    do:
      - set: {won: 1, verdict: The keep stands!, state: over}
      - add: {score: 1000}
      - add: {score: "{lives}"}
      - burst: {at: keep, count: 400, color: white, end_color: gold, size: 10, speed: 600, life: 2, gravity: 200}
      - play: ../sound/win.wav

  - when: {var: {state: over}}
    do:
      - music
      - destroy: marker
      - destroy: ghost
      - change: {creep: {chase: {on: false}}, armed: {spawner: {on: false}}}
      - destroy: nest
      - wait: 1.2
      - freeze
      - spawn: {hud: true, shape: {size: [960, 624], fill: "#120f2b90"}}
      - spawn: {use: board, position: [230, 100], panel: {size: [500, 380]}}
      - spawn: {use: heading, tag: form, position: [480, 130], text: "{verdict}"}
      - spawn: {use: label, tag: form, position: [480, 200], text: {text: "Wave {wave} of 10\nScore {score}", align: center}}
      - spawn:
          name: name_box
          tag: form
          hud: true
          position: [310, 295]
          text_input: {var: player, size: [340, 54], max_length: 12, placeholder: Your name, focus: true}
      - spawn: {use: go, name: sign, tag: form, position: [370, 390], button: {text: Save score, size: [220, 60], text_size: 22}}

  - {when: {submit: name_box}, do: {set: {state: signed}}}
  - {when: {click: sign}, do: {set: {state: signed}}}
  - when: {var: {state: signed}}
    do:
      - record_score
      - destroy: form
      - play: ../sound/key.wav
      - spawn: {use: heading, position: [480, 130], text: Best defenders}
      - spawn: {use: column, position: [270, 196], text: {text: "1\n2\n3\n4\n5", color: "#8890b5"}}
      - spawn: {use: column, name: names, position: [312, 196], text: "{best_names}"}
      - spawn: {use: column, position: [690, 196], text: {text: "{best_scores}", align: right, color: "#ffd447"}}
      - spawn: {use: go, name: again, position: [370, 390], button: {text: Play again, size: [220, 60], text_size: 22, focus: true}}
  - {when: {click: again}, do: {restart: {fade: 0.3}}}
