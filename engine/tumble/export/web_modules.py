"""Which modules a game can import in a browser."""

import sys

_LIBRARIES = "annotated_types esper js numpy platformdirs pydantic pydantic_core pyodide tumble typing_extensions yaml"
_LEFT_OUT = """
numpy._pyinstaller numpy.f2py numpy.testing pydantic.mypy pydantic.v1
tumble._bundled tumble.cli tumble.export tumble.kernels.build tumble.kernels.cache
tumble.render.pillow_letters tumble.render.system_fonts tumble.visuals.pillow_images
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
_NO_USE = "ftplib imaplib multiprocessing poplib pty smtplib socket socketserver ssl subprocess termios tty xmlrpc"
"""These import, but a page has no processes and no sockets."""
_STANDARD = {*sys.stdlib_module_names} - {*_NO_BROWSER_BUILD.split(), *_NO_USE.split()}


def is_left_out(module: str) -> bool:
    return any(f"{module}.".startswith(f"{part}.") for part in _LEFT_OUT.split())


def can_import(module: str) -> bool:
    """By its dotted name."""
    top = module.partition(".")[0]
    return top in _STANDARD or (top in _LIBRARIES.split() and not is_left_out(module))
