"""Shared fixtures. Without GL or Xvfb, tests that draw are skipped, except in CI, where they fail."""

import os
import shutil
import subprocess
import sys
import textwrap
import time

import pytest


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch, request):
    """Where saves go, so that no test touches the user's own."""
    folder = tmp_path_factory.getbasetemp() / "data" / str(id(request.node))
    monkeypatch.setenv("TUMBLE_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def screenshot():
    """`tumble.window.shot.screenshot`, on a machine that can draw."""
    from tumble.window import shot
    from tumble.window.desktop import display

    try:
        shot.studio()
    except display.NoDisplay as error:
        unavailable(str(error))
    return shot.screenshot


class Desktop:
    """An X server of the tests' own, and real key and mouse events for the windows on it."""

    def __init__(self, display):
        self.display, self.processes = display, []

    @property
    def env(self):
        return {**os.environ, "DISPLAY": self.display}

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=20).stdout.strip()

    def wait_for(self, condition, seconds=90):
        """The condition's first true result. The limit is long enough for a busy machine."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            for process in self.processes:
                assert process.poll() in (None, 0), process.stderr.read()
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.02)
        return result

    def launch(self, *arguments, title):
        """Runs Python with these arguments. Returns the process and the id of its window, which has the focus."""
        process = subprocess.Popen([sys.executable, *map(str, arguments)], env=self.env, stderr=-1, text=True)
        self.processes.append(process)
        window = self.wait_for(lambda: self.xdotool("search", "--onlyvisible", "--name", title))
        # pyglet asks for key events only once the window is visible, and X drops any that come before then.
        command = ["xwininfo", "-events", "-id", window]
        self.wait_for(lambda: b"KeyPress" in subprocess.run(command, env=self.env, capture_output=True).stdout)
        self.xdotool("windowfocus", "--sync", window)
        return process, window

    def picture(self, window):
        from PIL import ImageGrab

        place = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)


@pytest.fixture(scope="session")
def x_display(screenshot):
    if not all(map(shutil.which, ("Xvfb", "xdotool", "xwininfo"))):
        unavailable("real windows are tested with Xvfb, xdotool and xwininfo: sudo apt install xvfb xdotool x11-utils")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                unavailable("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture
def desktop(x_display):
    desktop = Desktop(x_display)
    desktop.xdotool("mousemove", 1599, 999)
    yield desktop
    for process in desktop.processes:
        process.kill()
        process.communicate()


@pytest.fixture
def write(tmp_path):
    """Writes a file in the test's folder, by default the level, and returns its path."""

    def write(text, name="level.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def play(tmp_path, load_level):
    """Loads a level from its text."""

    def load(text):
        (tmp_path / "level.yaml").write_text(textwrap.dedent(text))
        return load_level(tmp_path / "level.yaml")

    return load
