"""Desktop exports, built and played. Each takes a minute, so only `.ci/run desktop` runs them."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

LEVEL = """
    id: moth-test
    title: "Moth: Zoë"
    icon: icon.png
    size: [320, 200]
    background: "#0000ff"
    systems: keys.py
    vars: {presses: 0}
    save: presses
    entities: [{position: [10, 10], text: "Presses: {presses}"}]
    rules: [{when: {press: a}, do: [{add: {presses: 1}}, {play: töne.ogg}]}]
"""
SYSTEMS = """
    import fractions
    from tumble import system
    import game

    @system
    def keys(world):
        if world.pressed("g"):
            world.goto(f"level{game.NEXT * fractions.Fraction(1)}.yaml")
        if world.pressed("c"):
            game.break_down()
"""
GAME = {
    "level.yaml": LEVEL,
    "keys.py": SYSTEMS,
    "game.py": "NEXT = 2\ndef break_down():\n    raise ValueError('the lamp went out')",
    "level2.yaml": "title: Moth\nsize: [320, 200]\nsystems: keys.py\nentities: [{sprite: {image: icon.png}}]",
}
PROGRAM = """
    import ctypes, json, os
    from pathlib import Path
    import tumble
    from tumble.window.inspector import Inspector
    from tumble.window.overlay import Overlay
    from tumble.window.play import play

    class Witness(Overlay):
        def key(self, app, key):
            if key == "b":  # Wine's windows are black in a picture of the X screen.
                from pyglet import gl

                pixels = (ctypes.c_ubyte * (320 * 200 * 4))()
                gl.glReadPixels(0, 0, 320, 200, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
                data = Path(os.environ["TUMBLE_DATA"])
                (data / "pixels").write_bytes(pixels)
                (data / "draft").write_text(json.dumps([type(each).__name__ for each in app.overlays]))
                (data / "draft").replace(data / "overlays")
            return False

    play(tumble.load("level.yaml"), [Inspector(), Witness()])
"""


@pytest.fixture
def home(folder, data_folder):
    import soundfile

    home = folder({**GAME, "main.py": PROGRAM}, "icon.png notes.txt")
    soundfile.write(home / "töne.ogg", 0.5 * np.sin(np.arange(22_050) * 2 * np.pi * 440 / 44_100), 44_100)
    data_folder.mkdir(parents=True)
    return home


def unzip(file, place):
    subprocess.run(["unzip", "-q", file, "-d", place], check=True)


def moved(home, monkeypatch, unzip=unzip):
    """Unzips the export somewhere else, and deletes the game."""
    place = home.parent / "new place é"
    unzip("../moth.zip", place)
    monkeypatch.chdir(home.parent)
    shutil.rmtree(home)
    return place


def exported(start, home, monkeypatch):
    subprocess.run([sys.executable, "-m", "tumble", "export", start, "--to=desktop", "-o", "../moth.zip"], check=True)
    return moved(home, monkeypatch)


def start(desktop, command, **env):
    process = subprocess.Popen(command, env={**env, "DISPLAY": desktop.display}, stderr=subprocess.PIPE, text=True)
    desktop.processes.append(process)
    return process, desktop.wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "^Moth"))


def press_until(desktop, window, key, condition):
    return desktop.wait_for(lambda: condition() or desktop.xdotool("windowfocus", window, "key", key, "sleep", 0.3))


def saved_presses(data_folder):
    saves = (json.loads(file.read_text()) for file in data_folder.glob("saves/*.json"))
    return sum(save["vars"]["presses"]["value"] for save in saves)


def crash(desktop, window, place):
    desktop.processes, running = [], desktop.processes
    press_until(desktop, window, "c", (place / "crash.txt").exists)
    report = desktop.wait_for(lambda: (place / "crash.txt").read_text("utf-8"))
    desktop.processes = running
    assert "ValueError: the lamp went out" in report and 'game.py", line 3' in report and place.name not in report


def witnessed(desktop, window, data_folder):
    press_until(desktop, window, "a", lambda: saved_presses(data_folder))
    press_until(desktop, window, "b", (data_folder / "overlays").exists)
    assert json.loads((data_folder / "overlays").read_text()) == ["EngineKeys", "Witness", "Saves"]
    picture = Image.frombytes("RGBA", (320, 200), (data_folder / "pixels").read_bytes()).convert("RGB")
    colors = {color for _, color in picture.getcolors()}
    assert picture.getpixel((300, 10)) == (0, 0, 255) and (255, 255, 255) in colors


@pytest.fixture
def speaker(tmp_path_factory):
    sound_tests = runpy.run_path(Path(__file__).parents[1] / "sound/conftest.py")
    server = sound_tests["SoundServer"](tmp_path_factory.mktemp("p"))
    server.record()
    yield server
    server.close()


def test_a_level_game_plays_saves_sounds_and_reports_a_crash(home, monkeypatch, desktop, data_folder, speaker):
    place = exported("level.yaml", home, monkeypatch)
    assert sorted(os.listdir(place)) == ["LICENCES.txt", "Moth Zoë", "_internal", "tumble-export.json"]
    assert [*place.rglob("pong*"), *place.rglob("notes.txt"), *place.rglob("main.py")] == []
    licences = (place / "LICENCES.txt").read_text("utf-8")
    assert all(f"\n  {name} " in licences for name in ("Python", "numpy", "pillow", "pyglet", "pyinstaller", "esper"))
    program = [place / "Moth Zoë"]

    process, window = start(desktop, program)  # with nothing but a display
    desktop.wait_for(lambda: desktop.picture(window).getpixel((300, 100)) == (0, 0, 255))
    press_until(desktop, window, "g", lambda: desktop.picture(window).getpixel((4, 4)) == (255, 0, 0))
    desktop.processes.remove(process)
    process.kill()
    process.communicate()

    for earlier in (False, True):
        before, silence = saved_presses(data_folder), speaker.position()
        assert bool(before) == earlier
        process, window = start(desktop, program, TUMBLE_DATA=str(data_folder), **speaker.env)
        press_until(desktop, window, "a", lambda start=silence: np.abs(speaker.heard(start)).max(initial=0) > 0.1)
        crash(desktop, window, place)
        assert process.wait(30) == 1 and str(place / "crash.txt") in process.stderr.read()
        assert saved_presses(data_folder) > before
        desktop.processes.remove(process)
        (place / "crash.txt").unlink()


def test_a_python_game_plays_with_no_inspector(home, monkeypatch, desktop, data_folder):
    place = exported("main.py", home, monkeypatch)
    _, window = start(desktop, [place / "Moth Zoë"], TUMBLE_DATA=str(data_folder))
    witnessed(desktop, window, data_folder)


def test_a_windows_export_has_its_icon_and_no_console_and_plays(home, monkeypatch, desktop, data_folder):
    """`wine_python` and `wine_run` are functions of .ci/wine."""
    export = "wine_python -m tumble export main.py --to desktop -o ../moth.zip"
    subprocess.run(["bash", "-o", "pipefail", "-c", export], check=True, env=desktop.env)
    place = moved(home, monkeypatch, shutil.unpack_archive)  # `unzip` misreads accents in a zip from Windows.
    program = place / "Moth Zoë.exe"
    headers = subprocess.check_output(["objdump", "-p", program], text=True)
    assert "(Windows GUI)" in headers
    icon = Image.new("RGBA", (16, 16), "red")
    icon.save("icon.png")
    assert Path("icon.png").read_bytes() in program.read_bytes()

    env = os.environ | {"TUMBLE_DATA": f"Z:{data_folder}"}
    _, window = start(desktop, ["bash", "-c", 'wine_run "$0"', program], **env)
    witnessed(desktop, window, data_folder)
    crash(desktop, window, place)
    box = desktop.wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "^Moth"))
    press_until(desktop, box, "Return", lambda: desktop.processes[0].poll() is not None)
