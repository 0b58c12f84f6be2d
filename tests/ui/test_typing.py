import pytest

import tumble
from tumble import Text
from tumble.testing import relaunch
from tumble.window.app import App
from tumble.window.menus.pause import EngineKeys
from tumble.window.reload.swap import swap_level

LEVEL = """
    id: typing-test
    vars: {name: "", best: "", secret: 7, shots: 0}
    save: [best]
    controls: {go: [d, right]}
    entities:
      - {name: box, hud: true, position: [0, 0], text_input: {var: name, max_length: 12, focus: true}}
      - {name: label, position: [0, 50], text: "Hi {best}"}
      - {name: ok, position: [0, 90], button: {text: "{name}", enabled: {best: "{name}"}}}
      - {name: hero, position: [0, 200], move: {speed: 60, right: go}}
    rules:
      - {when: {submit: box}, do: {set: {best: "{name}"}}}
      - {when: {press: enter}, do: {add: {shots: 1}}}
"""


def test_a_clicked_box_takes_text_until_enter(shop):
    shop.type("no")
    shop.click("box")
    shop.type("Zoe\u0308 好\nlate")
    shop.step()
    assert (shop.vars["greeting"], shop.vars["player_name"], shop.focus) == ("Welcome, Zoë 好!", "Zoë 好", None)


@pytest.mark.parametrize(
    ("typed", "keys", "result"),
    [
        ("abc", "backspace", "ab|"),
        ("abc", "left left delete", "a|c"),
        ("abc", "home backspace right", "a|bc"),
        ("abc", "home end delete right", "abc|"),
        ("aq\u0301👩\u200d🚀", "backspace left", "a|q\u0301"),
        ("a\tb\x00\ud83d", "", "ab|"),
        ("12345678901q\u0301", "", "12345678901|"),
        ("1234567890123", "home", "123456789012"),
    ],
)
def test_editing_goes_by_whole_letters_up_to_the_limit(play, typed, keys, result):
    world = play(LEVEL)
    world.type(typed)
    for key in keys.split():
        world.tap(key)
    world.type("|")
    world.step()
    assert world.vars["name"] == result


def test_a_click_puts_the_caret_between_letters(play):
    world = play(LEVEL)
    world.type("好好好")
    world.click(32, 20)
    world.type("a")
    world.step()
    assert world.vars["name"] == "好a好好"


def test_a_host_may_replace_the_whole_text(play):
    app = App(play(LEVEL))
    app.edit("abcdefghij", 10)
    app.edit("aXXXXbcdefghij", 5)
    app.step()
    assert app.world.typing == ("aXXbcdefghij", 3)


@pytest.mark.parametrize("text", ["{secret}", "{nothing}", "{{a}} {", "\"'\\ #: ${x}"])
def test_typed_text_stays_text(play, text):
    world = play(LEVEL)
    world.type(text + "\n")
    world.step()
    assert world["label"][Text].text == f"Hi {text}" and not world.is_disabled(world["ok"])
    assert relaunch(world)["label"][Text].text == f"Hi {text}"


def test_typing_neither_steers_nor_pauses_until_escape(play):
    app = App(play(LEVEL), [EngineKeys()])
    app.step()

    def press(key, text=""):
        app.press(key)
        app.type(text)
        app.update(0.1)
        app.release(key)

    for key, text in (("d", "d"), ("p", "p"), ("right", ""), ("enter", "\r"), ("escape", "")):
        press(key, text)
    world = app.world
    assert (world.vars["best"], world.vars["shots"], world["hero"].position.x, app.paused) == ("dp", 0, 0, False)
    press("d", "d")
    press("p", "p")
    assert world["hero"].position.x > 0 and app.paused and world.vars["name"] == "dp"


def test_a_held_backspace_repeats(play):
    app = App(play(LEVEL))
    app.type("abcdef")
    app.step()
    app.press("backspace")
    for _ in range(10):
        app.update(0.1)
    assert app.world.vars["name"] == ""


def test_a_system_reads_typed_text_and_releases():
    world, heard = tumble.World(), []
    world.add_system(lambda world: heard.append((world.typed, world.released("p"))))
    app = App(world, [EngineKeys()])
    app.step()
    app.press("p")
    app.type("π")
    app.step()
    app.release("p")
    world.step(2)
    assert heard == [("", False), ("π", False), ("", True), ("", False)]


def test_the_text_and_the_focus_survive_a_reload(shop, shop_file):
    shop.click("box")
    shop.type("{a")
    shop.step()
    swap_level(shop, tumble.load(shop_file).level)
    shop.type("}")
    shop.step()
    assert shop.vars["player_name"] == "{a}"
