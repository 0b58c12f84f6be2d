"""Finds a kernel's machine code, and makes a built-in function of it.

A wheel has one library for each system in `lib/`. A checkout has no `lib/`: each kernel has a library of its own in
`cache/`, named by its fingerprint, so an edited kernel finds none and is built before it runs.
"""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from tumble.kernels.fingerprint import fingerprint, short_hash
from tumble.kernels.signature import Signature

HERE = Path(__file__).parent
CACHE = HERE / "cache"
HOST = f"{sys.platform}-{'x86_64' if sys.platform == 'win32' else os.uname().machine}"
CHECK_BOUNDS = os.environ.get("NUMBA_BOUNDSCHECK", "") not in ("", "0")
"""Only in a checkout."""
CACHED_SYMBOL = "kernel"

PYTHON_FUNCTIONS = (
    "PyBool_FromLong", "PyCFunction_NewEx", "PyErr_Clear", "PyErr_Occurred", "PyFloat_AsDouble", "PyFloat_FromDouble",
    "PyLong_AsLongLong", "PyLong_FromLongLong", "PyObject_CallObject", "PyObject_RichCompareBool", "PyObject_IsTrue",
    "PyTuple_Size", "Py_IncRef",
)  # fmt: skip
"""All are in the stable ABI. A library is handed their addresses and links to no Python, so it serves every version."""
PYTHON_VALUES = {
    "None": id(None),
    "ndarray": id(np.ndarray),
    "header_size": object.__basicsize__,
    "tuple_header_size": tuple.__basicsize__,
}


class KernelError(Exception):
    """A kernel's machine code cannot be had. The message says what to do."""


def library_name(stem: str, system: str) -> str:
    # Not `.so`, as Pyodide loads every file of that name in a package that it installs.
    endings = {"win32": "dll", "darwin": "dylib", "emscripten": "wasm"}
    return f"{stem}.{endings.get(system.partition('-')[0], 'elf')}"


def packaged_symbol(signature: Signature) -> str:
    """It names the layout, so that a kernel cannot be given records that it was not built for."""
    return f"{signature.name.replace('.', '_')}_{short_hash(signature.layout)}"


def cached_library(signature: Signature) -> Path:
    key = short_hash(fingerprint(signature.function), signature.layout, _build_hash())
    return CACHE / library_name(key, HOST)


@cache
def _build_hash() -> str:
    sources = [file.read_text("utf-8") for file in sorted((HERE / "build").glob("*.py"))]
    return short_hash(*sources, *PYTHON_FUNCTIONS, *PYTHON_VALUES, HOST, str(CHECK_BOUNDS))


@cache
def _python_table() -> ctypes.Array[ctypes.c_void_p]:
    functions = [ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value for name in PYTHON_FUNCTIONS]
    addresses = [*functions, *PYTHON_VALUES.values()]
    return (ctypes.c_void_p * len(addresses))(*addresses)


@cache
def _open(path: Path) -> ctypes.PyDLL:
    try:
        return ctypes.PyDLL(os.fspath(path))
    except OSError as error:
        raise KernelError(
            f"Tumble's kernels do not load on this system ({HOST}): {error}. "
            "With NUMBA_DISABLE_JIT=1 they run as Python, slowly."
        ) from None


def run_build(*arguments: str) -> str:
    """In a process of its own, which keeps Numba out of this one. Returns what it printed."""
    command = [sys.executable, *["-O"] * sys.flags.optimize, "-m", "tumble.kernels.build", *arguments]
    # With no safe path, it imports this copy of Tumble from the folder that it runs in.
    env = os.environ | {"NUMBA_BOUNDSCHECK": str(int(CHECK_BOUNDS)), "PYTHONSAFEPATH": "", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, cwd=HERE.parents[1], env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    if done.returncode:
        raise KernelError("Tumble's kernels could not be built, for the reason above.")
    return done.stdout.decode()


def _build(library: Path) -> None:
    run_build()
    if not library.exists():
        raise KernelError("One of Tumble's kernels has changed since this program started. Start it again.")


def load(signature: Signature) -> Callable[..., Any]:
    if (HERE / "lib").is_dir():
        library, symbol = HERE / "lib" / library_name(HOST, HOST), packaged_symbol(signature)
    else:
        library, symbol = cached_library(signature), CACHED_SYMBOL
        if not library.exists():
            _build(library)
    try:
        bind = _open(library)[symbol]
    except AttributeError:
        raise KernelError(f"{library} was not built from this {signature.name}. Install Tumble again.") from None

    def fail(*arguments: Any) -> NoReturn:
        raise IndexError(f"{signature.name} went out of bounds, or raised. NUMBA_DISABLE_JIT=1 may show where.")

    bind.argtypes, bind.restype = (ctypes.c_void_p, ctypes.py_object), ctypes.py_object
    return bind(_python_table(), (signature.refuse, fail, *signature.dtypes))  # type: ignore[no-any-return]
