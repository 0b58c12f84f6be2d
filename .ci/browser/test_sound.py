"""What Chromium plays to a real sound server."""

import os

import numpy as np
import pytest
import soundfile
from tools.browser import launch

RATE = 44_100
FILES = {
    "a": ("pcm.wav", 600, 44_100, {}),
    "b": ("vorbis.ogg", 700, 48_000, {}),
    "c": ("layer3.mp3", 800, 44_100, {}),
    "d": ("lossless.flac", 900, 22_050, {}),
    "e": ("adpcm.wav", 1000, 22_050, {"subtype": "IMA_ADPCM"}),
    "f": ("slow.wav", 1100, 2_900, {}),
}


@pytest.fixture(scope="module")
def speaker(helpers, tmp_path_factory):
    server = helpers("sound")["SoundServer"](tmp_path_factory.mktemp("pa"))
    try:
        server.record()
        yield server
    finally:
        server.close()


@pytest.fixture(scope="module")
def browser(playwright, speaker):
    with launch(playwright, env=os.environ | speaker.env, ignore_default_args=["--mute-audio"]) as launched:
        yield launched


def write_tone(path, pitch, seconds, rate=RATE, **options):
    soundfile.write(path, 0.5 * np.sin(2 * np.pi * pitch / rate * np.arange(round(seconds * rate))), rate, **options)


def listen(tab, speaker, wanted):
    """Waits for a tenth of a second whose pitch and peak are `wanted`, and gives that peak."""
    start, heard = speaker.position(), []
    for _ in range(200):
        tab.page.wait_for_timeout(100)
        while speaker.position() > start + RATE // 10:
            part, start = speaker.heard(start)[: RATE // 10, 0], start + RATE // 10
            heard.append((10 * int(abs(np.fft.rfft(part)).argmax()), float(abs(part).max())))
            if wanted(*heard[-1]):
                return heard[-1][1]
    pytest.fail(f"only these were heard: {heard}")


def tone(pitch, peak):
    return lambda heard, loudest: heard == pitch and abs(loudest - peak) < 0.2 * peak


def silence(pitch, peak):
    return peak == 0


def test_beeps_and_every_kind_of_file_are_heard(play, write, speaker, tmp_path):
    for name, pitch, rate, options in FILES.values():
        write_tone(tmp_path / name, pitch, 0.5, rate, **options)
    write_tone(tmp_path / "named.wav", 1200, 0.5)
    write(
        "import tumble\n\n@tumble.system\ndef ring(w):\n    if w.pressed('n'):\n        w.play('named.wav')", "game.py"
    )
    rules = "".join(f"{{when: {{press: {key}}}, do: {{play: {name}}}}}, " for key, (name, *_) in FILES.items())
    beep = "{when: {press: space}, do: {play: {beep: 440, wave: sine, duration: 0.5}}}"
    tab = play(f"{{size: [64, 64], systems: game.py, rules: [{rules}{beep}]}}", size=(64, 64))
    presses = [("Space", 440, 0.28), ("n", 1200, 0.5), *((key, pitch, 0.5) for key, (_, pitch, *_) in FILES.items())]
    for key, pitch, peak in presses:
        tab.page.keyboard.press(key)
        listen(tab, speaker, tone(pitch, peak * (1.1 if key == "f" else 1)))
        listen(tab, speaker, silence)
    tab.until("not host._mixer._effects")
    assert tab.page.is_hidden("#notice")


def test_a_sound_that_the_game_writes_is_refused_with_the_reason(play, write):
    system = """
        import wave

        from tumble import system

        @system
        def compose(world):
            if world.pressed("space"):
                with wave.open(name := f"tune{world.tick}.wav", "wb") as file:
                    file.setparams((1, 2, 8000, 0, "NONE", ""))
                    file.writeframes(bytes(800))
                world.play(name)
    """
    write(system, "game.py")
    tab = play("{size: [64, 64], systems: game.py}", size=(64, 64))
    tab.page.keyboard.press("Space")
    assert "a browser plays only the sounds that were exported" in tab.failure()


def test_music_loops_follows_the_volume_and_stops_while_hidden(play, write, speaker, tmp_path):
    write_tone(tmp_path / "short.wav", 300, 0.2)
    write_tone(tmp_path / "long.flac", 500, 30)
    write("{size: [64, 64], music: long.flac}", "next.yaml")
    tab = play("{size: [64, 64], music: short.wav, rules: [{when: {press: n}, do: {goto: next.yaml}}]}", size=(64, 64))
    tab.page.keyboard.press("Space")
    for _ in range(5):
        listen(tab, speaker, tone(300, 0.25))
    tab.python("app.volume = 0.4")
    listen(tab, speaker, tone(300, 0.1))
    tab.page.keyboard.press("n")
    listen(tab, speaker, tone(500, 0.1))
    for hidden, heard in (("true", silence), ("false", tone(500, 0.1))):
        tab.page.evaluate(f"Object.defineProperty(document, 'hidden', {{ value: {hidden}, configurable: true }}), 0")
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        listen(tab, speaker, heard)
