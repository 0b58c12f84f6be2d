"""The tower defence on a phone, from its title to its table of scores."""


def test_towers_is_played_by_touch_and_keeps_its_scores(site, new_tab):
    url = site.add("towers")
    tab = new_tab((480, 312), is_mobile=True, has_touch=True, device_scale_factor=1.5).open(url)

    def tap(x, y):
        tab.page.touchscreen.tap(x / 2, y / 2)
        tab.frames(4)

    def press(name):
        tap(*tab.python(f"list(world.center({name!r}))"))

    tab.picture("-title")
    tab.page.keyboard.press("Enter")
    tab.until("world.tick > 1")
    tap(264, 264)
    tab.until("'bow1' in world")
    tap(264, 264)
    press("upgrade")
    tab.until("'bow2' in world")
    press("buy_wall")
    tap(120, 312)
    tap(72, 360)
    tab.until("world.count('wall') == 1 and world.vars['gold'] == 53")
    tab.picture("-built")
    press("send")
    tab.until("world.vars['gold'] > 53")
    tab.picture("-wave")

    tab.python("world.vars['lives'] = 0")
    tab.until("'name_box' in world")
    press("name_box")
    tab.page.wait_for_function("document.activeElement.id == 'typing'")
    tab.page.keyboard.insert_text("{gold} Zoë 雪")
    tab.until("world.vars['player'] == '{gold} Zoë 雪'")
    press("sign")
    tab.until("'again' in world")
    tab.picture("-scores")
    assert tab.open(url).python("world.vars['best_names']") == "{gold} Zoë 雪"
