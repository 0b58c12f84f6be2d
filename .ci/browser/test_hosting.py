"""An export as a game site serves it, and all that can go wrong there."""

import os
import re
import signal
import subprocess
import sys
import zipfile

import pytest
from tools.browser import served, wait_until_playing

COUNTER = """
    {id}
    vars: {{presses: 0}}
    save: [presses]
    rules: [{{when: {{press: space}}, do: {{add: {{presses: 1}}}}}}]
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def tumble_command(*arguments):
    """CI sets TUMBLE to the command of an install from the wheel."""
    program = [os.environ["TUMBLE"]] if "TUMBLE" in os.environ else [sys.executable, "-m", "tumble"]
    return [*program, *map(str, arguments)]


def test_a_zip_plays_from_a_sub_folder_in_a_frame_of_another_origin(new_tab, tmp_path):
    subprocess.run(tumble_command("export", "pong", "--to", "web", "-o", tmp_path / "pong.zip"), check=True)
    zipfile.ZipFile(tmp_path / "pong.zip").extractall(folder := tmp_path / "files/html/1234")
    assert sum(file.stat().st_size for file in folder.rglob("*.*")) <= 13_000_000
    assert re.search(r"(?s)numpy.*Pyodide.*Python", (folder / "LICENCES.txt").read_text("utf-8"))
    (tmp_path / "shop").mkdir()
    with served(tmp_path / "files") as files, served(tmp_path / "shop") as shop:
        files = files.replace("127.0.0.1", "localhost")
        frame = f'<iframe src="{files}html/1234/index.html" width="450" height="250" style="border: 0"></iframe>'
        (tmp_path / "shop/index.html").write_text(f'<body style="margin: 20px; height: 3000px">{frame}')
        tab = new_tab((500, 300))
        tab.page.goto(shop)
        tab.game = tab.page.frames[1]
        wait_until_playing(tab.game)
    tab.until("world.tick > 10")
    assert tab.picture()[24, [10, 30, 245]].tolist() == [[255, 255, 255], [0, 0, 0], [74, 111, 216]]
    tab.page.mouse.click(200, 150)
    tab.page.keyboard.down("ArrowDown")
    tab.until("world['paddle2'].position.y > 300")
    tab.page.mouse.wheel(0, 200)
    tab.page.keyboard.press("F11")
    tab.game.wait_for_selector("#notice:has-text('does not allow full screen')")
    tab.until("not app.fullscreen")
    assert tab.page.evaluate("scrollY") == 0
    elsewhere = [url for url in tab.asked if not url.startswith((shop, f"{files}html/1234/", "blob:", "data:"))]
    assert elsewhere == []


def test_play_serves_the_web_build_on_loopback(new_tab, write):
    command = tumble_command("play", write("title: <b>Zoë</b> $x"), "--web", "--seed", 2**60 + 1)
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"BROWSER": "true"},
        # A shell's background job ignores Ctrl+C, and the server would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            tab = new_tab().open(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0])
            assert tab.python("str(world.seed)") == str(2**60 + 1)
            assert tab.page.text_content("h1") == tab.page.title() == "<b>Zoë</b> $x"
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_the_site_leads_to_each_game(new_tab, tmp_path):
    from tools import site

    from tumble.levels import bundled

    site.main([str(tmp_path / "site")])
    with served(tmp_path) as url:
        tab = new_tab((1100, 1000))
        tab.page.goto(f"{url}site/")
        tab.picture()
        assert tab.page.locator("main a").count() == len(bundled())
        tab.page.click("[href^=click_ball]")
        wait_until_playing(tab.page)


def test_a_game_in_python_plays(site, new_tab, write):
    write("SPEED = 60", "tuning.py")
    program = """
        import tumble
        from tumble.window.play import play
        from tuning import SPEED

        @tumble.component
        class Steps:
            count: int = 0

        def walk(world):
            if world.held("right"):
                world["hero"].position += (SPEED * world.dt, 0)
                world["hero"][Steps].count += 1

        if __name__ == "__main__":
            world = tumble.World()
            world.spawn(tumble.Shape(size=(50, 50), fill="red"), Steps(), name="hero", position=(0, 0))
            world.add_system(walk)
            play(world)
    """
    tab = new_tab().open(site.add(write(program, "main.py")))
    assert tab.picture()[5, 5].tolist() == [255, 0, 0]
    tab.page.keyboard.down("ArrowRight")
    tab.until("world['hero'].position.x > 20")


@pytest.mark.parametrize("ids", [("id: one", "id: two"), ("", "")], ids=["with ids", "without"])
def test_a_save_outlasts_a_reload_and_belongs_to_one_game(site, new_tab, write, ids):
    first, second = (site.add(write(COUNTER.format(id=line))) for line in ids)
    tab = new_tab().open(first)
    tab.page.keyboard.press("Space")
    tab.until("world.vars['presses'] == 1")
    assert tab.open(second).python("world.vars['presses']") == 0
    # A game with an id keeps its save when a new version is put at a new address.
    assert (
        tab.open(site.add(write(COUNTER.format(id=ids[0]))) if ids[0] else first).python("world.vars['presses']") == 1
    )


def test_a_file_that_a_game_writes_outlasts_a_reload(site, new_tab, write):
    program = """
        from pathlib import Path
        import tumble
        from tumble.window.play import play

        visits = Path("visits.txt")
        visits.write_text((visits.read_text() if visits.exists() else "") + "|")
        play(tumble.World())
    """
    url, tab = site.add(write(program, "main.py")), new_tab()
    first = tab.open(url).python("open('visits.txt').read()")
    assert tab.open(url).python("open('visits.txt').read()") == f"{first}|"
    assert list(tab.page.evaluate("JSON.parse(Object.values(localStorage)[0])")) == ["visits.txt"]


def test_a_damaged_save_is_kept_aside(play):
    tab = play(COUNTER.format(id="id: one"))
    tab.page.keyboard.press("Space")
    tab.page.wait_for_function("localStorage.length")
    tab.page.add_init_script("localStorage.setItem(localStorage.key(0), '{oh')")
    assert tab.open(tab.page.url).python("world.vars['presses']") == 0
    assert tab.page.evaluate("Object.entries(localStorage).find(([key]) => key.includes('damaged'))[1]") == "{oh"


def test_a_game_plays_with_storage_blocked_and_says_so(site, new_tab, write):
    tab = new_tab()
    deny = "{ get() { throw new DOMException('Denied', 'SecurityError'); } }"
    tab.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {deny})")
    tab.open(site.add(write(COUNTER.format(id="")))).page.keyboard.press("Space")
    tab.until("world.vars['presses'] and 'storage is blocked' in app.overlays[-1]._file.warnings[-1]")
    assert tab.picture()[-2, -2, 0] > 100


def test_hiding_the_page_pauses_and_saves(play):
    tab = play(COUNTER.format(id=""))
    tab.python("import tumble.window.saves; tumble.window.saves.EVERY = 1e9")
    tab.page.keyboard.down("Space")
    tab.until("world.vars['presses']")
    tab.page.evaluate(HIDE, True)
    tick = tab.python("world.tick")
    assert '"value":1' in tab.page.evaluate("Object.values(localStorage)[0]")
    tab.page.evaluate(HIDE, False)
    tab.frames(5)
    assert tab.python("app.paused, world.tick, list(app.down)") == [True, tick, []]
    tab.page.keyboard.press("Enter")
    tab.until(f"world.tick > {tick}")


def test_the_picture_comes_back_with_webgl(site, new_tab):
    tab = new_tab().open(site.add("platformer"))
    before = tab.picture()
    tab.page.evaluate("void (window.gl = document.querySelector('canvas').getContext('webgl2'))")
    tab.page.evaluate("(window.loss = gl.getExtension('WEBGL_lose_context')).loseContext()")
    tab.page.wait_for_selector("#notice")
    tab.page.evaluate("loss.restoreContext()")
    tab.page.wait_for_selector("#notice", state="hidden")
    tab.frames()
    assert (tab.picture() == before).all()


def test_an_error_in_a_system_is_shown_as_text_and_the_save_is_kept(play, write):
    system = """
        from tumble import system

        @system
        def breaks(world):
            if world.vars["presses"] == 1 and world.held("space"):
                raise ValueError("<img src=x> went wrong")
    """
    write(system, "game.py")
    tab = play(COUNTER.format(id="systems: game.py"))
    tab.page.keyboard.down("Space")
    assert re.search(r"(?s)game.py\", line 7, in breaks.*raise ValueError.*<img src=x> went wrong.*tick", tab.failure())
    assert "site-packages" not in tab.failure()
    tab.picture()
    tab.page.keyboard.up("Space")
    with tab.page.expect_navigation():
        tab.page.click("#again")
    wait_until_playing(tab.page)
    assert tab.python("world.vars['presses']") == 1


def test_a_game_that_ends_can_be_played_again(play):
    tab = play("{}")
    tab.python("app.done = True")
    tab.page.wait_for_selector("text=Play again")


@pytest.mark.parametrize(
    ("file", "fault", "said"),
    [
        ("libraries-*.bin", {"status": 404}, r"libraries-\w+.bin: the host answered 404"),
        ("python-*.bin", None, r"python-\w+.bin: the connection failed"),
        ("game-*.bin", {"body": "<html>Please sign in"}, r"game-\w+.bin: it was cut short or damaged"),
        ("sound.js", {"status": 404}, "its scripts did not download"),
        ("sound.js", {"body": "let let", "content_type": "text/javascript"}, "may be too old"),
    ],
)
def test_a_failed_download_is_named(site, new_tab, file, fault, said):
    tab = new_tab()
    tab.page.route(f"**/{file}", lambda route: route.fulfill(**fault) if fault else route.abort())
    tab.page.goto(site.add("click_ball"))
    assert re.search(said, tab.failure())
    tab.picture()
    tab.errors[:] = [] if "too old" in said else tab.errors


def test_progress_shows_and_a_download_that_stalls_is_given_up(site, new_tab):
    tab = new_tab()
    tab.page.clock.install()
    tab.page.route("**/libraries-*.bin", lambda route: None)
    tab.page.goto(site.add("click_ball"))
    tab.page.wait_for_function("document.getElementById('progress').value > 0.25")
    assert re.fullmatch(r"Loading: [\d.]+ of [\d.]+ MB", tab.page.inner_text("#message"))
    tab.picture()
    tab.page.clock.fast_forward(60_000)
    assert "nothing came for 30 seconds" in tab.failure()


def test_no_webgl_is_named(site, new_tab):
    tab = new_tab()
    tab.page.add_init_script("""
        const { prototype } = HTMLCanvasElement, real = prototype.getContext;
        prototype.getContext = function (type) { return type === "webgl2" ? null : real.call(this, type); };
    """)
    tab.page.goto(site.add("click_ball"))
    assert "needs WebGL 2" in tab.failure()


def test_opening_the_file_says_how_to_serve_it(site, new_tab):
    tab, folder = new_tab(), site.add("click_ball").removeprefix(site.url)
    tab.page.goto(f"{site.folder.as_uri()}/{folder}index.html")
    assert "tumble play LEVEL --web" in tab.failure()
