vars: {gold: 0, hearts: 3}
prefabs:
  wall: {solid: true, hitbox: [32, 32], shape: {fill: slategray}}
  player: {body: slide, edges: clamp, hitbox: [20, 20], shape: {fill: gold}, health: {var: hearts},
           move: {speed: 150, left: left, right: right, up: up, down: down}}
  door: {hitbox: [32, 32], shape: {fill: saddlebrown}}
  chest: {hitbox: [24, 18], shape: {fill: orange}, remember: true}
  spikes: {hitbox: [32, 32], shape: {fill: crimson}}
entities:
  - {hud: true, position: [8, 6], text: "Gold {gold}   Hearts {hearts}"}
rules:
  - {when: start, do: save_game}
  - {when: {touch: [player, chest]}, do: [{destroy: chest}, {add: {gold: 10}}]}
  - {when: {touch: [player, spikes]}, do: {hurt: player}}
  - {when: {destroyed: player}, do: {load_game: {fade: 0.5}}}
