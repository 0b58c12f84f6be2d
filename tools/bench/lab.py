"""Sets up the peers, and runs each job in a process of its own."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from .measure import Result

ROOT = Path(__file__).parents[2]
PEERS = ROOT / ".venv-peers"
INSTALLS = (
    ["esper==3.9", "pygame-ce==2.5.9", "arcade==3.3.3", "tcod==21.2.5", "pyglet==2.1.19", "numpy==2.4.6"],
    # Arcade pins an older pymunk, for a part of it that is not used here. Pygame Zero asks for pygame, not pygame-ce.
    ["--no-deps", "pymunk==7.4.0", "pgzero==1.2.1"],
)
NO_RASTER = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
"""Makes Mesa accept GL calls and draw nothing, which leaves the CPU time that a graphics card would.

With its helper thread on, that driver crashes on small partial uploads.
"""


class Failure(Exception):
    """A job crashed, ran out of time, or did not do its work."""


@dataclass
class Lab:
    quick: bool = False
    log: list[Result] = field(default_factory=list)
    """Every job so far, with its answer."""

    @property
    def seconds(self) -> float:
        """How long each timing lasts."""
        return 0.15 if self.quick else 0.4

    @cached_property
    def peers_python(self) -> Path:
        python, receipt = PEERS / "bin" / "python", PEERS / "installed.json"
        if not (python.exists() and receipt.exists() and receipt.read_text() == json.dumps(INSTALLS)):
            print(f"Installing the peers in {PEERS.name}", file=sys.stderr)
            commands = [[str(python), "-m", "pip", "install", "--quiet", *install] for install in INSTALLS]
            for command in [[sys.executable, "-m", "venv", str(PEERS)], *commands]:
                if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                    sys.exit(f"Could not set up the peers. This failed: {' '.join(command)}")
            receipt.write_text(json.dumps(INSTALLS))
        return python

    def repeat(self, job: str, **arguments: Any) -> list[Result]:
        """Of four runs, the three that took the fewest "ms", in order.

        On a shared machine, a whole process now and then runs half as fast.
        """
        runs = [self.run(job, **arguments) for _ in range(1 if self.quick else 4)]
        return sorted(runs, key=lambda run: run["ms"])[:3]

    def samples(self, job: str, **arguments: Any) -> list[float]:
        return [run["ms"] for run in self.repeat(job, **arguments)]

    def run(
        self, job: str, python: Path | None = None, env: Mapping[str, str] = {}, limit: float = 90, **arguments: Any
    ) -> Result:
        """Calls `module:function` in an empty folder. What it wrote to stderr comes back as "said"."""
        if job.startswith("launch:"):
            arguments["started"] = time.monotonic()
        command = [str(python or sys.executable), "-m", "tools.bench.worker", job, json.dumps(arguments)]
        # The peers have the bytecode that pip wrote, so a checkout must be allowed to keep its own.
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "", **env}
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            try:
                done = subprocess.run(
                    command, cwd=folder, env=environment, capture_output=True, text=True, timeout=limit
                )
            except subprocess.TimeoutExpired:
                raise Failure(f"took more than {limit:g} s") from None
        if done.returncode or not done.stdout:
            print(f"{job} {arguments} failed:\n{done.stderr}", file=sys.stderr)
            raise Failure((done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1])
        result: Result = json.loads(done.stdout.splitlines()[-1]) | {"said": done.stderr}
        self.log.append({"job": job, **arguments, "took": time.monotonic() - start, "result": result})
        return result


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """The environment for a real window: the desktop's, or else that of a private Xvfb."""
    if os.environ.get("DISPLAY"):
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"]
    try:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    except FileNotFoundError:
        raise Failure("this needs a display, or Xvfb") from None
    with server:
        try:
            assert server.stdout
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    cpu = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), "")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    cores = len(os.sched_getaffinity(0))
    return f"{cpu or 'A CPU'}, {cores} cores, {memory:.0f} GB, {platform.system()} on {platform.machine()}"


def versions() -> str:
    peers = [pin.replace("==", " ") for install in INSTALLS for pin in install if "==" in pin]
    return ", ".join([f"Python {platform.python_version()}", f"Tumble {metadata.version('tumble')}", *peers])
