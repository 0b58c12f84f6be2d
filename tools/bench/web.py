"""Times exports for the web, in Chromium. Times in the page are the CPU time of its main thread."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .lab import NO_RASTER, Failure, Lab
from .measure import Result, disagreements
from .report import BROWSER, Race, Ratio, Report

Pair = tuple[float, float]
_BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.took = performance.now();
</script>"""
_NOTE_FIRST_FRAME = """
new MutationObserver(() => { if (document.getElementById("status")?.hidden) window.took ??= performance.now(); })
    .observe(document, { subtree: true, attributeFilter: ["hidden"] });
"""
_STOP_DRAWING = """() => {
    window.requestAnimationFrame = () => 0;
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.enable(gl.RASTERIZER_DISCARD);
    // A software renderer still takes minutes over a crowd's vertices.
    const draw = gl.drawArraysInstanced.bind(gl);
    gl.drawArraysInstanced = (mode, first, count) => draw(mode, first, count, 1);
}"""


def _race(what: str, pairs: Sequence[Pair], other: str, unit: str = "ms") -> Race:
    """Each pair is our time and the other's."""
    ours, theirs = zip(*pairs, strict=True)
    return Race(what, ours, other, theirs, unit)


def _export(level: str | Path, folder: Path) -> None:
    from tumble.export.game import gather
    from tumble.export.web import export_web

    folder.mkdir()
    export_web(gather(level, "web"), folder)


def start(lab: Lab, report: Report) -> None:
    """Each start is in a new browser, with nothing cached. The host compresses nothing."""
    from http.server import SimpleHTTPRequestHandler

    from tools.browser import PATIENCE, PlainHost, chromium, served
    from tumble.export.web_downloads import pyodide_folder

    class TypedHost(PlainHost):
        """Bare Pyodide needs the right type for each of its files."""

        guess_type = SimpleHTTPRequestHandler.guess_type

    def seconds(url: str) -> float:
        with chromium() as browser:
            page = browser.new_page()
            page.add_init_script(_NOTE_FIRST_FRAME)
            time.sleep(1)  # For the browser's own start to end.
            page.goto(url)
            return float(page.wait_for_function("window.took", timeout=PATIENCE, polling=100).json_value()) / 1000

    with TemporaryDirectory() as scratch, served(Path(scratch), TypedHost) as url:
        _export("pong", Path(scratch, "pong"))
        size = sum(file.stat().st_size for file in Path(scratch, "pong").rglob("*.*"))
        report.size("Pong for the web, to download", size, 13)
        shutil.copytree(pyodide_folder(), Path(scratch, "bare"))
        Path(scratch, "bare", "index.html").write_text(_BARE)
        pairs = [(seconds(f"{url}pong/"), seconds(f"{url}bare/")) for _ in range(2 if lab.quick else 5)]
    report.at_most(report.publish(BROWSER, _race("starting Pong", pairs, "bare Pyodide", "s")), 2)


class Page:
    """A game's page, stopped, in which Python can import `tools.bench`."""

    def __init__(self, page: Any) -> None:
        self._page, self._session = page, page.context.new_cdp_session(page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.evaluate(_STOP_DRAWING)
        here = Path(__file__).parent
        sources = {
            f"/bench/{file.relative_to(here.parents[1])}": file.read_text("utf-8") for file in here.rglob("*.py")
        }
        self.run(
            f"import pathlib, sys\nsys.path.append('/bench')\nfor name, text in {sources!r}.items():\n"
            "    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)\n"
            "    pathlib.Path(name).write_text(text)"
        )

    def run(self, code: str) -> Any:
        from tools.browser import in_python

        return in_python(self._page, code)

    def job(self, job: str, **arguments: Any) -> Result:
        """As `Lab.run`."""
        from playwright.sync_api import Error

        module, function = job.split(":")
        try:
            result: Result = self.run(
                f"import os, tempfile, tools.bench.{module} as module\n"
                f"os.chdir(tempfile.mkdtemp())\nmodule.{function}(**{arguments!r})"
            )
        except Error as error:
            raise Failure(next(line for line in error.message.splitlines()[::-1] if line[:1].strip())) from None
        return result

    def _cpu(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

    def milliseconds(self, code: str) -> float:
        before = self._cpu()
        self.run(code)
        return 1000 * (self._cpu() - before)


@contextmanager
def opened(level: str | Path) -> Iterator[Page]:
    from tools.browser import chromium, served, wait_until_playing

    with TemporaryDirectory() as scratch, served(Path(scratch)) as url, chromium() as browser:
        _export(level, Path(scratch, "game"))
        page = browser.new_page()
        page.goto(f"{url}game/")
        wait_until_playing(page)
        yield Page(page)


_CROWD = """
import tumble
from tools.bench import measure, scenes
from tools.bench.peers.by_esper import Crowd, esper

class Ours(measure.Contender):
    world = tumble.load("level.yaml")
    step = staticmethod(world.step)

    def read(self):
        with self.world.columns("mover") as crowd:
            rows = zip(crowd.ids.tolist(), crowd.position.tolist(), crowd.velocity.tolist())
            return {key: (*place, *velocity) for key, place, velocity in rows}

ours, scene = Ours(), scenes.crowd(10_000)
work = {"Tumble": measure.observe("crowd", scene, ours)}
esper.switch_world("peer")
peer = Crowd(scene)
work | {"esper": measure.observe("crowd", scene, peer)}
"""


def crowd(lab: Lab, report: Report) -> None:
    from .ours import contenders, files
    from .scenes import SCENES

    with TemporaryDirectory() as scratch, chdir(scratch):
        level = files.write(contenders.crowd_level(SCENES["crowd"](10_000)))
        with opened(level) as page:
            if unlike := disagreements(page.run(_CROWD)):
                raise Failure(f"they did other work: {unlike}")
            # The first pair is a warm-up, in which the browser compiles what runs often.
            _, *pairs = [
                (
                    page.milliseconds("for _ in range(600): ours.step()") / 600,
                    page.milliseconds("esper.switch_world('peer')\nfor _ in range(20): peer.step()") / 20,
                )
                for _ in range(6)
            ]
    report.speedup(report.publish(BROWSER, _race("crowd at 10,000 in the browser", pairs, "esper")), 40)


_SESSION = """
from tools.bench.ours import frames

def frame(app):
    host.app = app
    host._send("frame", frames.SECONDS, *size, False)

size = world.view.window_size
session = frames.Session(str(world.first_level.path), frame)
session.play(frames.WARM_UP)
"""


def games(lab: Lab, report: Report) -> None:
    """The same seeded input on both sides, which must end in the same digest. The browser also starts the sounds."""
    from tumble.levels import bundled

    from .ours.frames import FRAMES

    races = []
    for name in bundled():
        pairs = []
        with opened(name) as page:
            for _ in range(1 if lab.quick else 3):
                desktop = lab.run("ours.frames:on_desktop", env=NO_RASTER, name=name)
                page.run(_SESSION)
                pairs.append((page.milliseconds("session.play(frames.FRAMES)") / FRAMES, desktop["ms"]))
                if page.run("session.app.world.digest()") != desktop["digest"]:
                    raise Failure(f"{name} played otherwise in the browser")
        races.append(_race(f"{name} in the browser: a tick and a frame", pairs, "the desktop"))
        report.at_most(races[-1], 5)
    report.publish(BROWSER, max(races, key=lambda race: Ratio.of(race.ours, race.theirs).middle))
