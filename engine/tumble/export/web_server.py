"""Serves a web build to this machine alone."""

import errno
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

ADDRESS = "127.0.0.1"
FIRST_PORT = 8420
"""A browser keeps saves by port, so it is the same one whenever that is free."""
_PORTS_TRIED = 20


class _Handler(SimpleHTTPRequestHandler):
    # On Windows the types would come from the registry, where .js is often plain text.
    extensions_map = {".js": "text/javascript", ".html": "text/html"}  # noqa: RUF012

    def send_head(self) -> BinaryIO | None:
        # A page elsewhere could otherwise point a name of its own at this address, and read the game.
        if self.headers.get("Host", "").partition(":")[0] not in (ADDRESS, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers have one port.

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves the page breaks off its downloads."""


def open_server(folder: Path) -> ThreadingHTTPServer:
    """It listens at once, and answers during `serve_forever`."""
    handler = partial(_Handler, directory=folder)
    for port in range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED):
        try:
            return _Server((ADDRESS, port), handler)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return _Server((ADDRESS, 0), handler)
