"""Exports games, and opens them in Chromium from a host of the tests' own. Pictures are kept in `$SHOTS`, if set."""

import io
import os
import runpy
import textwrap
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright
from tools.browser import PATIENCE, in_python, launch, served, wait_until_playing

from tumble.export.game import gather
from tumble.export.web import write_page, write_runtime

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def helpers():
    """Those of a folder of the other tests, by name."""
    return lambda folder: runpy.run_path(str(ROOT / "tests" / folder / "conftest.py"))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as launched:
        yield launched


class Site:
    def __init__(self, folder, url):
        self.folder, self.url, self._shared = folder, url, write_runtime(folder)

    def add(self, level, seed=1):
        """Exports a game to a sub-folder, and gives its address."""
        place = self.folder / "My games" / str(len(list(self.folder.glob("My games/*"))))
        place.mkdir(parents=True)
        write_page(gather(level, "web"), place, self._shared, seed)
        return f"{self.url}My%20games/{place.name}/"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with served(folder := tmp_path_factory.mktemp("site")) as url:
        yield Site(folder, url)


class Tab:
    """A page with a game in it. `game` is the page, or the frame in it that has the game."""

    def __init__(self, context, name):
        self.page, self._name = context.new_page(), name
        self.game, self.errors, self.asked = self.page, [], []
        self.page.on("pageerror", self.errors.append)
        self.page.on("request", lambda request: self.asked.append(request.url))

    def open(self, url):
        self.page.goto(url)
        wait_until_playing(self.page)
        return self

    def python(self, code):
        return in_python(self.game, textwrap.dedent(code))

    def until(self, condition):
        """Waits for a Python expression to be true."""
        for _ in range(PATIENCE // 200):
            if self.python(f"bool({condition})"):
                return
            assert self.game.evaluate("document.body.className") != "failed", self.game.inner_text("#message")
            self.page.wait_for_timeout(50)
        pytest.fail(f"it never came true that {condition}")

    def frames(self, count=2):
        self.game.evaluate("async count => { while (count--) await new Promise(requestAnimationFrame); }", count)

    def failure(self):
        self.game.wait_for_selector("body.failed #again")
        return self.game.inner_text("#message")

    def picture(self, name=""):
        image = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        self.keep(image, name)
        return np.asarray(image, np.int16)

    def keep(self, image, name):
        if folder := os.environ.get("SHOTS"):
            os.makedirs(folder, exist_ok=True)
            image.save(Path(folder, f"{self._name}{name}.png"))


@pytest.fixture
def new_tab(browser, request):
    """Takes Playwright's options for a device. Each call has storage of its own, unless given a `context`."""
    tabs = []

    def new(size=(400, 300), context=None, **device):
        context = context or browser.new_context(viewport={"width": size[0], "height": size[1]}, **device)
        context.set_default_timeout(PATIENCE)
        tabs.append(Tab(context, request.node.name.removeprefix("test_")))
        return tabs[-1]

    yield new
    for tab in tabs:
        tab.page.context.close()
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def write(tmp_path):
    """Writes a file of the game."""

    def written(text, name="level.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text), "utf-8")
        return tmp_path / name

    return written


@pytest.fixture
def play(site, new_tab, write):
    """Exports a level from its text, and waits until it plays."""
    return lambda text, **device: new_tab(**device).open(site.add(write(text)))
