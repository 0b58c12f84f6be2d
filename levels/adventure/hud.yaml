# Hearts, coins, what Pip carries, and what to do next.
prefabs:
  label: {hud: true, text: {size: 20, bold: true, color: white, outline: "#231a35"}}
  hearts: {hud: true, position: [12, 10], sprite: {frame_size: [60, 8], size: [180, 24]}}
  carried: {use: item, hud: true, sprite: {size: [36, 36]}}
  banner:
    use: label
    position: [480, 150]
    text: {size: 40, align: center, color: "#fff4b0"}
    tween: {opacity: 0, duration: 2.4, ease: in, then: destroy}
  hint: {use: label, position: [480, 546], text: {size: 17, align: center}}

entities:
  - {use: hearts, sprite: {image: ../art/adventure/lost_hearts.png, frame: "{most_hearts}"}}
  - {use: hearts, sprite: {image: ../art/adventure/hearts.png, frame: "{hearts}"}}
  - {hud: true, position: [13, 42], sprite: {image: ../art/adventure/coin.png, frame_size: [8, 8], size: [24, 24]}}
  - {use: label, position: [44, 42], text: "{coins}"}
  - {use: label, position: [948, 10], text: {text: "{goal}", size: 18, align: right}}
  - {use: carried, position: [912, 38], sprite: {frame: 0}, look: {visible: "{armed}"}}
  - {use: carried, position: [872, 38], sprite: {frame: 1}, look: {visible: "{has_key}"}}
  - {use: carried, position: [832, 38], sprite: {frame: 2}, look: {visible: "{has_lantern}"}}
