import pytest

from tumble import Button, LevelError
from tumble.window.app import App
from tumble.window.menus.pause import EngineKeys

GRID = """
    vars: {last: "", count: 0, open: false, fired: 0}
    prefabs: {key: {hud: true, button: {size: [40, 20]}}}
    entities:
      - {use: key, name: a, position: [0, 0]}
      - {use: key, name: b, position: [50, 0]}
      - {use: key, name: c, position: [0, 30], button: {enabled: "{open}"}}
      - {use: key, name: d, position: [0, 60]}
      - {name: floor, position: [0, 0], shape: {size: [200, 200]}}
      %s
    rules:
      - {when: {click: key}, do: {add: {count: 1}}}
      - {when: {click: b}, do: {set: {last: b}}}
      - {when: {click: floor}, do: {set: {last: floor}}}
      - {when: {press: mouse_left}, do: {add: {fired: 1}}}
"""
HERO = "- {name: hero, position: [300, 0], move: {speed: 60, left: left, right: right}, jump: {action: space}}"


def test_a_button_is_enabled_while_the_player_can_pay(shop):
    for _ in range(4):
        shop.click("buy")
    shop.step()
    assert shop.vars["gold"] == 5
    shop.vars["price"] = 5
    shop.click("buy")
    shop.step()
    assert (shop.vars["gold"], shop["buy"][Button].text) == (-5, "Potion: 5")


@pytest.mark.parametrize(("spot", "heard"), [("b", ("b", 1, 0)), ("c", ("", 0, 0)), ("floor", ("floor", 0, 1))])
def test_a_button_keeps_a_click_from_what_is_behind_it_even_when_disabled(play, spot, heard):
    world = play(GRID % "")
    world.click(spot)
    world.step()
    assert (world.vars["last"], world.vars["count"], world.vars["fired"]) == heard


def test_a_button_on_the_hud_is_clicked_by_name_wherever_the_camera_is(play):
    world = play("""
        size: [4000, 4000]
        camera: {follow: hero, zoom: 2, size: [400, 300]}
        entities: [{name: hero, position: [2000, 900]}, {name: go, hud: true, position: [9, 9], button: Go}]
    """)
    world.click("go")
    world.step()
    assert world.clicked("go") == [world["go"]]


@pytest.mark.parametrize("pad", ["", "pad2_"])
def test_directions_go_to_the_next_enabled_button(play, taps, pad):
    world = play(GRID % "")
    assert [taps(world, pad + way) for way in ("down", "down", "down", "right")] == ["a", "d", "a", "b"]
    taps(world, "pad2_a" if pad else "space")
    assert (world.vars["last"], world.vars["count"]) == ("b", 1)


def test_a_game_that_steers_keeps_its_arrows_and_tab_reaches_the_buttons(play, taps):
    world = play(GRID % HERO)
    assert taps(world, "right", "down", "pad1_down", "enter") is None and world["hero"].position.x > 300
    assert taps(world, "tab", "pad1_back", "space") == "b" and world.vars["count"] == 0
    world.press("lshift")
    assert taps(world, "enter", "tab") == "a" and world.vars["last"] == "b"
    assert taps(world, "left") is None


def test_arrows_are_free_once_the_game_is_over(play, taps):
    world = play(GRID % HERO)
    world.freeze()
    assert taps(world, "down", "right", "space") == "b" and world.vars["last"] == "b"


def test_arrows_that_a_system_reads_are_the_games_after_a_rewind_too(play, taps):
    world = play(GRID % "")
    before = world.snapshot()
    world.add_system(lambda world: world.vars["open"] and world.held("left"))
    world.vars["open"] = True
    world.step()
    assert taps(world, "down") is None
    world.restore(before)
    assert taps(world, "down") == "a"


def test_a_button_that_appears_with_focus_takes_it_and_a_covered_one_is_passed_over(play, taps):
    world = play(GRID % '- {use: key, name: ok, position: [45, 0], button: {focus: true}, look: {visible: "{open}"}}')
    assert taps(world, "enter") is None
    world.vars["open"] = True
    assert taps(world, "enter") == "ok" and world.vars["count"] == 1
    assert [taps(world, "tab") for _ in range(4)] == ["a", "c", "d", "ok"]


def test_in_a_window_tab_and_a_pad_go_to_the_buttons(play):
    app = App(play(GRID % HERO), [EngineKeys()])
    for key in ("tab", "tab", "pad1_a"):
        app.press(key)
        app.release(key)
        app.step()
    assert not app.paused and app.world.vars["last"] == "b"


def test_each_state_has_its_look(play, screenshot):
    world = play("""
        size: [100, 80]
        vars: {gold: 1}
        entities:
          - name: go
            position: [0, 0]
            button: {size: [80, 40], fill: red, hover: lime, pressed: blue, disabled: yellow, enabled: "{gold}"}
    """)
    seen = []
    for act in (lambda: None, lambda: world.point("go"), lambda: world.click("go"), lambda: world.vars.update(gold=0)):
        act()
        world.step(10 if len(seen) == 3 else 1)
        seen.append(screenshot(world).getpixel((10, 20)))
    assert seen == [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("button: {enabled: {glod: 1}}", "Did you mean 'gold'"),
        ('button: {enabled: "{rich}"}', "rich"),
        ("button: {hover: {fil: red}}", "Did you mean 'fill'"),
        ("text_input: {var: nmae}", "Did you mean 'name'"),
        ("text_input: gold", "a text input makes it text"),
        ("shape: red", "nothing called 'it' has `draggable`"),
    ],
)
def test_a_mistake_is_a_fault(play, written, message):
    with pytest.raises(LevelError, match=message):
        play(f"""
            vars: {{gold: 1, name: ""}}
            entities: [{{name: it, {written}}}]
            rules: [{{when: {{drop: [it, it]}}, do: restart}}]
        """)


def test_a_dialogue_has_the_keys_and_clicks_until_it_has_closed(play, taps):
    world = play("""
        dialogue: {speed: 0}
        vars: {count: 0}
        entities: [{name: go, position: [0, 0], button: {focus: true}}]
        rules: [{when: {click: go}, do: [{add: {count: 1}}, {say: [One, Two]}]}]
    """)
    taps(world, "enter")
    world.click("go")
    world.step()
    assert taps(world, "enter") == "go" and (world.vars["count"], world.dialogue) == (1, None)


def test_a_widget_that_is_changed_to_want_the_focus_takes_it(world):
    world.vars["name"] = ""
    button, box = world.spawn(button="OK", position=(0, 0)), world.spawn(text_input="name", position=(0, 60))
    world.step()
    button.button.focus = True
    world.step()
    assert world.focus == button
    world.change(box, text_input={"focus": True})
    world.step()
    assert world.focus == box
