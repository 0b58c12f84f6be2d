title: Purse
vars: {gold: 0, hero: nobody, bag: []}
save: [gold, hero, bag]
settings:
  wind: {default: 2, min: 0, max: 9}
controls: {earn: space}
entities: [{text: "{hero} has {gold}"}]
rules:
  - {when: start, do: {add: {gold: 1}}}
  - {when: {press: earn}, do: [{add: {gold: 10}}, {set: {hero: Zoë, bag: [key, 2]}}]}
