"""Text inputs, with real key events, an input method and a phone."""

FORM = """
    size: [400, 300]
    vars: {name: "", sent: "", presses: 0, heard: ""}
    entities:
      - {name: box, hud: true, position: [20, 80], text_input: {var: name, max_length: 6}}
      - {name: hero, position: [0, 200], shape: red, move: {speed: 60, left: a, right: d}}
    rules:
      - {when: {submit: box}, do: {set: {sent: "{name}"}}}
      - {when: {press: enter}, do: {add: {presses: 1}}}
"""


def start_typing(tab, press):
    press(100, 100)
    tab.page.wait_for_function("document.activeElement.id == 'typing'")


def test_typing_edits_the_box_and_leaves_the_game_alone(play):
    tab = play(FORM)
    start_typing(tab, tab.page.mouse.click)
    for key in ("p", "d", "x", "Backspace", "Home", "{", "End", "}"):
        tab.page.keyboard.press(key)
    tab.until("world.typing == ('{pd}', 4)")
    tab.page.keyboard.insert_text("ë😀 too long")
    tab.page.wait_for_function("document.activeElement.value == '{pd}ë😀'")
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.press("Enter")
    tab.until("world.vars['sent'] == '{pd}ë'")
    assert tab.python("[world['hero'].position.x, world.vars['presses'], app.paused]") == [0, 0, False]
    tab.page.wait_for_selector("#typing", state="hidden")
    tab.page.keyboard.down("d")
    tab.until("world['hero'].position.x > 0 and world.vars['name'] == '{pd}ë'")


def test_a_move_of_the_caret_is_kept_when_the_browser_tells_of_it_late(play):
    tab = play(FORM)
    start_typing(tab, tab.page.mouse.click)
    tab.page.evaluate("addEventListener('selectionchange', event => event.stopImmediatePropagation(), true)")
    tab.page.evaluate("document.execCommand('insertText', false, 'pd'); document.activeElement.setSelectionRange(0, 0)")
    tab.until("world.vars['name'] == 'pd'")
    tab.frames()
    tab.page.keyboard.press("a")
    tab.until("len(world.vars['name']) == 3")
    assert tab.python("world.vars['name']") == "apd"


def test_an_input_method_composes_in_the_box(play):
    tab = play(FORM)
    start_typing(tab, tab.page.mouse.click)
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Input.imeSetComposition", {"text": "ni hao ma", "selectionStart": 9, "selectionEnd": 9})
    tab.until("world.vars['name'] == 'ni hao'")
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "code": "Enter", "windowsVirtualKeyCode": 229})
    session.send("Input.insertText", {"text": "你好吗"})
    tab.until("world.typing == ('你好吗', 3)")
    assert tab.python("world.vars['sent']") == ""


def test_a_tap_gives_a_phone_s_keyboard_a_field_over_the_box(play):
    tab = play(FORM, size=(400, 300), is_mobile=True, has_touch=True, device_scale_factor=2)
    start_typing(tab, tab.page.touchscreen.tap)
    tab.frames()
    assert tab.page.locator("#typing").bounding_box() == {"x": 20, "y": 80, "width": 240, "height": 40}
    tab.page.keyboard.insert_text("Zoë")
    tab.until("world.vars['name'] == 'Zoë'")
    tab.picture()
    tab.page.touchscreen.tap(200, 20)
    tab.page.wait_for_selector("#typing", state="hidden")


def test_a_system_hears_what_is_typed(site, new_tab, write):
    write(
        "from tumble import system\n\n@system\ndef listen(world):\n    world.vars['heard'] += world.typed\n", "ear.py"
    )
    tab = new_tab().open(site.add(write(FORM + "    systems: ear.py\n")))
    tab.until("world.tick > 1")
    tab.page.keyboard.type("Up p")
    tab.until("world.vars['heard'] == 'Up p'")
