"""What a real sound server plays, under each of pyglet's Linux drivers."""

import subprocess
import sys

import numpy as np
import soundfile

RATE = 44_100
SYSTEMS = """
    import ctypes
    from tumble import system

    @system
    def stall(world):
        if world.tick == 40:
            # A call through PyDLL keeps the interpreter's lock, as a kernel does.
            ctypes.PyDLL(None).usleep(200_000)
"""


def strength(samples, pitch, seconds=0.02):
    """The level of one pitch in each slice of time."""
    size = round(seconds * RATE)
    slices = samples[: len(samples) // size * size, 0].reshape(-1, size) * np.hanning(size)
    return abs(slices @ np.exp(2j * np.pi * pitch / RATE * np.arange(size))) * 4 / size


def test_short_sounds_are_heard_over_music_that_has_no_gap(driver, sound_server, desktop, level_file, tmp_path):
    soundfile.write(tmp_path / "tune.flac", 0.4 * np.sin(2 * np.pi * 200 / RATE * np.arange(RATE // 4)), RATE)
    soundfile.write(tmp_path / "tick.ogg", 0.4 * np.sin(2 * np.pi * 5000 / 48_000 * np.arange(2400)), 48_000)
    level_file(SYSTEMS, "game.py")
    level = level_file("""
        title: Heard
        size: [80, 80]
        music: tune.flac
        systems: game.py
        rules:
          - {when: {press: a}, do: {play: {beep: 2000, wave: sine, duration: 0.05}}}
          - {when: {press: mouse_left}, do: {play: tick.ogg}}
          - {when: {every: 1.5}, do: {play: {beep: 3000, wave: sine}}}
    """)
    start = sound_server.position()
    process, window = desktop.launch("-m", "tumble", "play", level, title="Heard")

    def hears(pitch):
        desktop.wait_for(lambda: (strength(sound_server.heard(start), pitch) > 0.1).any())

    hears(200)
    desktop.xdotool("key", "a", "mousemove", "--window", window, 40, 40, "click", 1)
    for pitch in (2000, 5000, 3000):
        hears(pitch)
    heard = sound_server.heard(start)
    desktop.xdotool("key", "Escape", "Up", "Return")
    assert process.wait(60) == 0 and not process.stderr.read()

    assert 1 <= (strength(heard, 2000) > 0.1).sum() <= 4
    music = strength(heard, 200)
    music = music[(music > 0.1).argmax() + 1 :]
    # A busy machine can starve OpenAL's own thread for a moment. A gap at each loop would be one in every 12 slices.
    gaps = np.count_nonzero(np.diff((abs(music - 0.2) > 0.02).astype(int)) > 0)
    assert len(music) > 50 and gaps <= (0 if driver == "pulse" else len(music) // 20)


def test_with_no_sound_card_nothing_is_printed(desktop, tmp_path):
    program = """if True:
        import tumble
        from tumble.window.desktop.audio import Audio
        world, audio = tumble.World(), Audio()
        world.play(beep=440)
        audio.update(world, 1)
        audio.close()
    """
    (tmp_path / "alsa.conf").write_text("")
    nothing = {"ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    env = desktop.env | nothing | {"PULSE_SERVER": f"unix:{tmp_path / 'none'}"}
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
