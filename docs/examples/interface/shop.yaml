title: Shop
size: [640, 400]
background: "#2d4a3e"
vars: {gold: 25, price: 10, tip: "", player_name: "", greeting: ""}

prefabs:
  plot: {shape: {fill: "#3f6b4f", size: [40, 40], outline: "#2d4a3e"}}
  tower: {shape: {fill: gold, radius: 20}}
  card: {draggable: {back: on_miss}, shape: {fill: ivory, size: [50, 70], corner_radius: 6}}

map:
  tile: 40
  legend: {o: plot}
  rows: |
    ........oooooooo
    ........oooooooo
    ........oooooooo

entities:
  - {name: ghost, follow_pointer: {grid: 40}, shape: {fill: none, outline: white, size: [40, 40]}}
  - {use: card, name: ace, position: [340, 280]}
  - {name: pile, position: [500, 270], shape: {fill: none, outline: ivory, size: [70, 90]}}
  - {name: buy, hud: true, position: [20, 20], button: {text: "Potion: {price}", enabled: {gold: {at_least: "{price}"}}}}
  - {name: box, hud: true, position: [20, 80], text_input: {var: player_name, placeholder: Your name, max_length: 12}}
  - {hud: true, position: [20, 140], text: {text: "Gold: {gold}\n{greeting}\n{tip}", wrap: 260}}

rules:
  - {when: {click: buy}, do: {add: {gold: -10}}}
  - {when: {hover: buy}, do: {set: {tip: Mends one heart and tastes of old socks.}}}
  - {when: {unhover: buy}, do: {set: {tip: ""}}}
  - {when: {submit: box}, do: {set: {greeting: "Welcome, {player_name}!"}}}
  - {when: {drop: [card, pile]}, do: [{destroy: card}, {add: {gold: 20}}]}
  - when: {click: plot}
    if: {gold: {at_least: 5}}
    do: [{destroy: plot}, {spawn: {use: tower, at: ghost}}, {add: {gold: -5}}]
