"""A real sound server of the tests' own, and a recording of what it plays."""

import ctypes.util
import os
import shutil
import subprocess
import textwrap
import time

import numpy as np
import pytest

RATE = 44_100


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class SoundServer:
    """PulseAudio with only a null sink, on a socket in this folder."""

    def __init__(self, folder):
        self.folder, self._recording = folder, folder / "heard.raw"
        self.env = {
            "PULSE_SERVER": f"unix:{folder / 'socket'}",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PULSE_COOKIE": str(folder / "cookie"),
            "ALSOFT_DRIVERS": "pulse",
        }
        modules = (
            # A rewind makes the sink's monitor repeat or drop samples, which no speaker would.
            f"module-null-sink sink_name=speaker format=float32le rate={RATE} channels=2 norewinds=1",
            f"module-native-protocol-unix socket={folder / 'socket'} auth-anonymous=1",
        )
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"]
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:", **self.env}
        command = ["pulseaudio", *options, *(f"--load={module}" for module in modules)]
        self.server = subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL)
        self._recorder = None
        self._env = env

    def record(self):
        self._wait((self.folder / "socket").exists)
        options = ["--device=speaker.monitor", "--format=float32le", f"--rate={RATE}", "--latency-msec=10"]
        with self._recording.open("wb") as file:
            self._recorder = subprocess.Popen(["parec", "--channels=2", *options], env=self._env, stdout=file)
        self._wait(self.position)

    def _wait(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert self.server.poll() is None and time.monotonic() < deadline, "the sound server is not playing"
            time.sleep(0.01)

    def position(self):
        """How many frames have been recorded."""
        return self._recording.stat().st_size // 8

    def heard(self, start=0):
        """Left and right, from that frame on. Floats show a sum that a real device would clip."""
        return np.fromfile(self._recording, "<f4", 2 * (self.position() - start), offset=8 * start).reshape(-1, 2)

    def close(self):
        for process in filter(None, (self._recorder, self.server)):
            process.kill()
            process.wait()


@pytest.fixture(scope="session")
def sound_server(tmp_path_factory):
    if not (shutil.which("pulseaudio") and shutil.which("parec")):
        unavailable("sound is tested on a real server: sudo apt install pulseaudio pulseaudio-utils libopenal1")
    server = SoundServer(tmp_path_factory.mktemp("pa"))
    try:
        server.record()
        yield server
    finally:
        server.close()


@pytest.fixture(params=["pulse", "openal"])
def driver(request, sound_server, monkeypatch):
    """The name of one of pyglet's drivers. Programs started by the test reach only the tests' server."""
    if request.param == "openal" and not ctypes.util.find_library("openal"):
        unavailable("OpenAL is not installed: sudo apt install libopenal1")
    for name, value in {**sound_server.env, "PYGLET_AUDIO": request.param}.items():
        monkeypatch.setenv(name, value)
    return request.param


@pytest.fixture
def level_file(tmp_path):
    def write(text, name="level.yaml"):
        (tmp_path / name).write_text(textwrap.dedent(text), "utf-8")
        return tmp_path / name

    return write
