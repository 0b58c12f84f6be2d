"""Real key, mouse and touch events, and a stand-in for gamepads."""

PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2}
TARGET = """
    size: [200, 100]
    vars: {hits: 0}
    entities: [{name: target, position: [150, 10], hitbox: [20, 20], shape: {fill: red}}]
    rules: [{when: {click: target}, do: {add: {hits: 1}}}]
"""
WALKER = """
    size: [200, 100]
    controls: {left: left, right: right, up: up, down: down, fire: space}
    vars: {shots: 0}
    entities:
      - name: hero
        position: [90, 40]
        shape: {size: [9, 9], fill: red}
        move: {speed: 5, left: left, right: right, up: up, down: down}
    rules: [{when: {press: fire}, do: {add: {shots: 1}}}]
"""
HELD = "sorted(key for _, key in world.input.down)"


class Fingers:
    def __init__(self, tab):
        self._tab, self._session = tab, tab.page.context.new_cdp_session(tab.page)

    def _send(self, change, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": change, "touchPoints": touches})

    def put(self, *points):
        self._send("touchStart", *points)

    def slide(self, *points):
        self._send("touchMove", *points)

    def lift(self):
        self._send("touchEnd")

    def on(self, selector):
        box = self._tab.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def menu_button(tab, text):
    """Where a button of the open menu is on the page."""
    tab.until(f"any(getattr(row, 'text', '') == {text!r} for row in getattr(app.overlays[-1], 'boxes', ()))")
    return tab.python(f"""
        import js
        from tumble.window.viewport import letterbox
        left, bottom, width, height = letterbox(world.view.window_size, host._room)
        boxes = {{getattr(row, "text", ""): box for row, box in app.overlays[-1].boxes.items()}}
        x, y, wide, tall = boxes[{text!r}]
        centre = app.overlays[-1]._canvas._pixel(x + wide / 2, y + tall / 2)
        [(start + at) / js.devicePixelRatio for start, at in zip((left, host._room[1] - bottom - height), centre)]
    """)


def test_pong_is_played_with_keys(site, new_tab):
    tab = new_tab((600, 400)).open(site.add("pong"))
    keys = tab.page.keyboard
    keys.down("KeyW")
    keys.down("ArrowDown")
    tab.until("world['paddle1'].position.y == 25 and world['paddle2'].position.y == 475")
    keys.up("KeyW")
    keys.up("ArrowDown")
    tab.until(f"{HELD} == [] and world.vars['score1'] + world.vars['score2'] > 0")
    keys.press("Escape")
    tab.until("app.paused")
    tick = tab.python("world.tick")
    tab.frames(5)
    tab.picture("-paused")
    assert tab.python("app.paused, world.tick") == [True, tick]
    keys.press("Tab")
    keys.press("ArrowRight")
    tab.until("world.settings['ball_speed'] == 4")
    tab.picture("-settings")
    assert tab.page.title() == "Pong"


def test_every_key_arrives_under_its_name_and_is_let_go_with_the_focus(play):
    from tumble.core.keys import KEYBOARD

    tab = play("{}")
    tab.python("app.overlays.clear(); heard = []; app.press = lambda key: (heard.append(key), app.down.add(key))")
    for code in tab.python("from tumble.window.web.keyboard import KEYS; list(KEYS)"):
        tab.page.keyboard.press(code)
    assert {*tab.python("heard")} == {*KEYBOARD}
    tab.page.keyboard.down("KeyA")
    assert tab.python("list(app.down)") == ["a"]
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    assert tab.python("list(app.down)") == []


def test_the_browser_keeps_its_shortcuts_but_does_not_scroll(play):
    tab = play(WALKER)
    tab.page.evaluate("window.kept = {}; addEventListener('keydown', e => kept[e.code] = e.defaultPrevented)")
    for keys in ("Space", "ArrowDown", "F5", "Control+KeyR"):
        tab.page.keyboard.press(keys)
    kept = {"Space": True, "ArrowDown": True, "F5": False, "ControlLeft": False, "KeyR": False}
    assert tab.page.evaluate("kept") == kept


def test_a_click_lands_where_it_is_seen_in_a_window_of_another_shape(play):
    tab = play(TARGET, size=(400, 400), device_scale_factor=1.5)
    assert tab.picture()[round(140 * 1.5), round(320 * 1.5)].tolist() == [255, 0, 0]
    mouse = tab.page.mouse
    mouse.click(320, 40)
    mouse.click(320, 140)
    tab.until("world.vars['hits'] == 1")
    assert tab.python("app.pointer") == [160, 20]
    mouse.down()
    mouse.down(button="right")
    tab.until(f"{HELD} == ['mouse_left', 'mouse_right']")
    mouse.move(900, 900)
    mouse.up()
    mouse.up(button="right")
    tab.until(f"{HELD} == []")
    tab.page.set_viewport_size({"width": 800, "height": 200})
    tab.frames()
    mouse.click(520, 40)
    tab.until("world.vars['hits'] == 3")


def test_a_gamepad_steers_a_level_that_names_only_keys(site, new_tab, write):
    tab = new_tab()
    tab.page.add_init_script("window.pads = [null, null]; navigator.getGamepads = () => pads;")
    tab.open(site.add(write(WALKER)))

    def pad(pressed=None, axes=(0, 0)):
        state = {"connected": True, "axes": [*axes, 0, 0], "buttons": [{"value": int(n == pressed)} for n in range(17)]}
        tab.page.evaluate("state => pads[1] = state", state)
        tab.frames()

    pad(0, (0.9, 0.2))
    tab.until(f"{HELD} == ['right', 'space'] and world.vars['shots'] == 1 and world['hero'].position.x > 90")
    pad(14, (0, -1))
    tab.until(f"{HELD} == ['left', 'up']")
    tab.page.evaluate("pads[1] = null")
    tab.until(f"{HELD} == []")
    pad(9)
    tab.until("app.paused")


def test_two_thumbs_steer_and_fire(play):
    tab = play(WALKER, size=(390, 760), **PHONE)
    fingers = Fingers(tab)
    right, up, left = (fingers.on(f"[data-way={way}]") for way in ("right", "up", "left"))
    fingers.put(right)
    fingers.put(right, fire := fingers.on("text=Fire"))
    tab.until(f"{HELD} == ['right', 'space']")
    fingers.slide((left[0], up[1]), fire)
    tab.until(f"{HELD} == ['left', 'space', 'up']")
    tab.picture()
    fingers.lift()
    tab.until(f"{HELD} == [] and world.vars['shots'] == 1")
    tab.page.keyboard.press("KeyZ")
    assert tab.page.is_hidden("#controls")


def test_a_tap_is_a_click(play):
    tab = play(TARGET, size=(400, 200), **PHONE)
    tab.page.touchscreen.tap(320, 40)
    tab.until("world.vars['hits'] == 1")
    assert tab.page.locator("#controls .key").count() == 1


def test_the_platformer_is_played_on_a_phone(site, new_tab):
    tab = new_tab((844, 390), **PHONE).open(site.add("platformer"))
    fingers = Fingers(tab)
    tab.picture("-title")
    tab.page.touchscreen.tap(*menu_button(tab, "Play"))
    x, y = tab.python("list(world['player'].position)")
    fingers.put(right := fingers.on("[data-way=right]"))
    fingers.put(right, fingers.on("text=Jump"))
    tab.until(f"world['player'].position.x > {x + 10} and world['player'].position.y < {y - 10}")
    tab.picture("-sideways")
    fingers.lift()
    tab.page.set_viewport_size({"width": 390, "height": 760})
    tab.frames()
    tab.picture("-upright")
    tab.page.tap("[aria-label=Menu]")
    tab.until("app.paused")
    tab.page.wait_for_selector("text=Jump", state="detached")
    tab.picture("-paused")
    tab.page.touchscreen.tap(*menu_button(tab, "Resume"))
    tab.until("not app.paused")


def test_pong_has_a_pad_for_each_player_and_its_long_menu_scrolls(site, new_tab):
    tab = new_tab((844, 390), **PHONE).open(site.add("pong"))
    fingers = Fingers(tab)
    fingers.put(one := fingers.on(".left [data-way=up]"))
    fingers.put(one, fingers.on(".right [data-way=down]"))
    tab.until(f"{HELD} == ['down', 'w']")
    tab.picture()
    tab.python("host.on_menu()")
    tab.page.wait_for_selector(".right .pad", state="detached")
    assert tab.python("list(app.down)") == []
    fingers.lift()
    tab.page.touchscreen.tap(*menu_button(tab, "Settings"))
    tab.page.tap("[data-way=up]")
    tab.picture("-settings")
    tab.page.touchscreen.tap(*menu_button(tab, "Done"))
    tab.until("type(app.overlays[-1]).__name__ == 'PauseMenu'")


def test_full_screen_comes_from_a_key_or_the_menu_and_the_browser_can_end_it(play):
    tab = play(WALKER)
    tab.page.keyboard.press("F11")
    tab.page.wait_for_function("document.fullscreenElement")
    tab.page.evaluate("document.exitFullscreen()")
    tab.until("not app.fullscreen")
    tab.page.keyboard.press("Escape")
    tab.page.mouse.click(*menu_button(tab, "Full screen"))
    tab.page.wait_for_function("document.fullscreenElement")
    assert tab.python("app.fullscreen")
