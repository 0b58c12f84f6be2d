"""Fetching Pyodide, from a mirror and an npm of the tests' own."""

import hashlib
import io
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tumble import TumbleError
from tumble.export import web_downloads

FILES = {"pyodide.mjs": b"the loader", "pyodide.asm.wasm": b"the interpreter"}


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(web_downloads, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(web_downloads, "PYODIDE", {name: hashlib.sha256(FILES[name]).hexdigest() for name in FILES})


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if (data := server.files.get(self.path[1:])) is None:
                return self.send_error(404)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = dict(FILES), []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(web_downloads, "MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield server
        server.shutdown()


def fetched():
    return {file.name: file.read_bytes() for file in web_downloads.pyodide_folder().iterdir()}


def test_without_npm_it_comes_from_the_mirror_once(mirror):
    assert fetched() == fetched() == FILES
    assert len(mirror.asked) == len(FILES)


def test_a_cached_file_that_was_damaged_is_fetched_again():
    (web_downloads.pyodide_folder() / "pyodide.mjs").write_bytes(b"half")
    assert fetched() == FILES


def test_a_file_with_another_hash_is_refused_and_not_kept(mirror, tmp_path):
    mirror.files["pyodide.mjs"] = b"something else"
    with pytest.raises(TumbleError, match=r"pyodide\.mjs that was downloaded is not the one"):
        fetched()
    assert not [file for file in (tmp_path / "cache").rglob("*") if file.is_file()]


def test_a_failed_download_gives_its_cause(mirror):
    del mirror.files["pyodide.asm.wasm"]
    with pytest.raises(TumbleError, match=r"(?s)cannot download Pyodide.*404.*try again"):
        fetched()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_with_npm_it_comes_from_npm_and_only_the_pinned_files_are_unpacked(mirror, tmp_path):
    packed = tmp_path / f"pyodide-{web_downloads.PYODIDE_VERSION}.tgz"
    with tarfile.open(packed, "w:gz") as package:
        for name, data in (FILES | {"../../stray": b"", "README.md": b""}).items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            package.addfile(member, io.BytesIO(data))
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho 'npm error network' >&2; exit 1")
    npm.chmod(0o755)
    with pytest.raises(TumbleError, match="npm error network"):
        fetched()
    npm.write_text(f'#!/bin/sh\n/bin/cp "{packed}" "$4"')
    assert fetched() == FILES
    assert not mirror.asked and not list(tmp_path.rglob("stray"))
