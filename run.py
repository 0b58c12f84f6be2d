"""Plays or tests Tumble from a fresh clone. The first run sets up a virtual environment in .venv.

python run.py play [LEVEL]    or any other `tumble` command
python run.py test [PYTEST ARGUMENTS]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Installs the project, unless that has been done here since its requirements last changed."""
    stamp = HOME / f"installed-{extras}"
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Tumble and its libraries in .venv. This happens once, and takes a minute.", flush=True)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    project = f".[{extras}]"
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project], cwd=ROOT):
        sys.exit("The install failed, for the reason above. Once that is mended, run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tumble needs Python 3.11 or later.")
    if arguments[:1] != ["test"]:
        set_up("kernels")  # A pull or an edit may change a kernel.
        return subprocess.call([PYTHON, "-m", "tumble", *(arguments or ["play"])])
    set_up("kernels,test")
    return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", "--maxprocesses=4", *arguments[1:]], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
