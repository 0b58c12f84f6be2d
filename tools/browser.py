"""Headless Chromium, and a plain web host on this machine, for the checks and the benchmark of web exports."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

FLAGS = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-gpu-compositing")
PATIENCE = 180_000
"""Milliseconds."""


class PlainHost(SimpleHTTPRequestHandler):
    """Knows the types of HTML and JavaScript, as every host does, and sends no other header of use."""

    def guess_type(self, path: Any) -> str:
        return {".html": "text/html", ".js": "text/javascript"}.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path, handler: type[SimpleHTTPRequestHandler] = PlainHost) -> Iterator[str]:
    """Gives the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def launch(playwright: Any, *flags: str, **options: Any) -> Browser:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise SystemExit("This needs Chromium. On Debian: sudo apt install chromium")
    return playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags], **options)  # type: ignore[no-any-return]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


def wait_until_playing(page: Any) -> None:
    """Takes a page or a frame."""
    settled = "document.getElementById('status')?.hidden || document.body?.className === 'failed'"
    page.wait_for_function(settled, timeout=PATIENCE, polling=20)
    if page.evaluate("document.body.className") == "failed":
        raise RuntimeError(page.inner_text("#message"))


def in_python(page: Page, code: str) -> Any:
    """Runs code beside the game, with its `host`, `app` and `world`. Gives the last expression, through JSON."""
    script = """code => {
        const { pyodide, host } = globalThis.tumble;
        const globals = (globalThis.scratch ??= pyodide.toPy({}));
        globals.set("host", host);
        globals.set("code", code);
        return JSON.parse(pyodide.runPython(`
            import json, pyodide.code
            app = host and host.app
            world = app and app.world
            json.dumps(pyodide.code.eval_code(code, globals()))`, { globals }));
    }"""
    return page.evaluate(script, code)
