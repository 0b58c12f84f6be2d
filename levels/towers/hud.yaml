prefabs:
  board: {hud: true, panel: {image: ../art/towers/panel.png, border: 14}}
  label: {hud: true, text: {size: 22, bold: true, color: white}}
  note: {hud: true, text: {size: 15, color: "#d8d4f5"}}
  key: {hud: true, button: {image: ../art/towers/button.png, border: 14, color: white, text_size: 16}}
  go: {use: key, button: {image: ../art/towers/go_button.png}}
  buy: {use: key, button: {size: [88, 76], text_size: 18}}
  highlight: {hud: true, shape: {size: [88, 76], fill: none, outline: gold, outline_width: 4, corner_radius: 11}}
  banner:
    hud: true
    position: [480, 110]
    text: {size: 52, bold: true, align: center, color: "#ffd447", outline: "#231a35"}
    tween: {move: [0, -24], opacity: 0, duration: 1.8, ease: in, then: destroy}

entities:
  - {use: board, position: [-12, -12], panel: {size: [984, 62]}}
  - {hud: true, position: [14, 8], sprite: ../art/towers/heart.png}
  - {use: label, position: [46, 8], text: "{lives}"}
  - {hud: true, position: [104, 8], sprite: ../art/towers/coin.png}
  - {use: label, name: purse, position: [136, 8], text: {text: "{gold}", color: "#ffd447"}}
  - {use: label, position: [220, 8], text: "Wave {wave}/10"}
  - {use: label, position: [400, 8], text: "Score {score}"}
  - use: note
    position: [860, 11]
    text: {text: "In {countdown} s: {coming}", size: 18, align: right}
    look: {visible: "{resting}"}

  - {use: board, position: [-12, 528], panel: {size: [984, 110]}}
  - {use: buy, name: buy_wall, position: [8, 541], button: {text: "2", icon: ../art/towers/wall_icon.png}}
  - {use: buy, name: buy_bow, position: [100, 541], button: {text: "20", icon: ../art/towers/bow_icon.png}}
  - {use: buy, name: buy_cannon, position: [192, 541], button: {text: "35", icon: ../art/towers/cannon_icon.png}}
  - {use: buy, name: buy_frost, position: [284, 541], button: {text: "30", icon: ../art/towers/frost_icon.png}}
  - {use: buy, name: buy_spark, position: [376, 541], button: {text: "50", icon: ../art/towers/spark_icon.png}}
  - {use: highlight, position: [100, 541]}

  - use: note
    name: help
    position: [480, 549]
    text: "{about}\nClick the grass to build.\nClick a tower to upgrade or sell it."
  - {use: note, position: [480, 540], text: {text: "{chosen}", bold: true, color: gold}, look: {visible: "{marked}"}}
  - use: go
    name: upgrade
    position: [476, 563]
    button: {text: "Upgrade: {upgrade_price}", size: [170, 54], enabled: {gold: {at_least: "{upgrade_price}"}}}
    look: {visible: "{upgradable}"}
  - {use: key, name: sell, position: [652, 563], button: {text: "Sell: +{refund}", size: [130, 54]}, look: {visible: "{marked}"}}
  - {use: go, name: send, position: [812, 541], button: {text: Send wave, size: [140, 76], text_size: 20, enabled: "{resting}"}}

rules:
  - {when: {var: {marked: true}}, do: {change: {help: {look: {visible: false}}}}}
  - {when: {var: {marked: false}}, do: {change: {help: {look: {visible: true}}}}}
