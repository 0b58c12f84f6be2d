"""The modules that a desktop export can do without. The libraries import them only on paths that it never takes."""

import sys
from collections.abc import Collection

_LARGE = (
    "IPython", "PIL.ImageQt", "PIL.ImageTk", "PIL._imagingtk", "_pytest", "click", "hypothesis", "llvmlite", "mypy",
    "numba", "numpy.f2py", "pkg_resources", "pydantic.mypy", "pydantic.v1", "pygments", "pytest", "rich", "setuptools",
    "tkinter", "zstandard",
)  # fmt: skip
"""Kept if the game imports them, or imports another package that might."""
_SMALL = (
    "PIL.AvifImagePlugin", "PIL.ImageCms", "PIL.ImageShow", "PIL._avif", "_bz2", "_hashlib", "_lzma",
    "_ssl", "_uuid", "curses", "multiprocessing", "numpy.testing", "pydoc", "pyglet.experimental", "pyglet.gui",
    "pyglet.model", "readline", "ssl", "unittest",
)  # fmt: skip
"""Kept unless the game imports only what is known not to need them."""
_ENGINE_PACKAGES = {"PIL", "esper", "numpy", "platformdirs", "pydantic", "pyglet", "soundfile", "tumble", "yaml"}
_NEED_NONE = {
    "__future__", "abc", "bisect", "collections", "contextlib", "copy", "csv", "dataclasses", "datetime", "enum",
    "esper", "functools", "glob", "heapq", "importlib", "itertools", "json", "logging", "math", "numpy", "operator",
    "os", "pathlib", "random", "re", "statistics", "string", "sys", "textwrap", "time", "tumble", "typing", "yaml",
}  # fmt: skip


def unused_modules(imports: Collection[str]) -> list[str]:
    """Given the game's own imports."""
    packages = {name.partition(".")[0] for name in imports}
    others = packages - _ENGINE_PACKAGES - sys.stdlib_module_names - {"zstandard"}
    large = ("llvmlite", "numba") if others else _LARGE
    wanted = [*imports, *["llvmlite"] * ("numba" in packages), *["tkinter"] * ("turtle" in packages)]
    unused = [*large, *(_SMALL if packages <= _NEED_NONE else ())]
    return [module for module in unused if not any(f"{name}.".startswith(f"{module}.") for name in wanted)]
