"""Which modules a game can import in a browser."""

import sys

_LIBRARIES = "annotated_types esper js numpy platformdirs pydantic pydantic_core pyodide tumble typing_extensions yaml"
_LEFT_OUT = """
numpy._pyinstaller numpy.f2py numpy.testing pydantic.mypy pydantic.v1
tumble._bundled tumble.cli tumble.export tumble.kernels.build tumble.kernels.cache
tumble.render.icon tumble.render.pillow_letters tumble.render.system_fonts tumble.visuals.pillow_images
tumble.testing.pictures tumble.testing.plugin tumble.testing.solver
tumble.window.desktop tumble.window.menus.picker tumble.window.shot
"""
"""Parts of those that need a desktop, or that are too large for what a game would get from them."""
_NO_BROWSER_BUILD = """
aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip fcntl grp idlelib imghdr imp lib2to3
mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data readline resource smtpd shelve sndhdr spwd sunau
syslog telnetlib tkinter turtle turtledemo uu venv winreg winsound xdrlib
"""
"""Of the standard library. Some are missing only because Pyodide's Python is newer than the author's may be."""
_NO_USE = """
asyncio concurrent ftplib http imaplib multiprocessing poplib pty smtplib socket socketserver ssl subprocess termios
threading tty urllib.request xmlrpc
"""
"""These import, but a page has no processes, threads or sockets."""


def _is_within(module: str, parts: str) -> bool:
    return any(f"{module}.".startswith(f"{part}.") for part in parts.split())


def is_left_out(module: str) -> bool:
    return _is_within(module, _LEFT_OUT)


def can_import(module: str) -> bool:
    """By its dotted name."""
    if module.partition(".")[0] in sys.stdlib_module_names:
        return not _is_within(module, _NO_BROWSER_BUILD + _NO_USE)
    return _is_within(module, _LIBRARIES) and not is_left_out(module)
