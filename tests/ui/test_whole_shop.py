"""The manual's example, through the solver, replays and a real window."""

import subprocess
import sys

from tumble.testing.replay import Replay


def tumble_command(*words):
    result = subprocess.run([sys.executable, "-m", "tumble", *map(str, words)], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_manual_quotes_the_shop_whole(shop_file):
    assert shop_file.read_text("utf-8") in (shop_file.parents[2] / "interface.md").read_text("utf-8")


def test_the_solver_drags_buys_and_gives_its_name(tmp_path):
    (tmp_path / "level.yaml").write_text("""
        vars: {gold: 0, bought: false, name: "", won: 0}
        entities:
          - {name: gem, position: [0, 0], shape: red, draggable: true}
          - {name: till, position: [300, 0], shape: blue}
          - {name: buy, position: [0, 100], button: {enabled: {gold: {at_least: 5}}}}
          - {name: box, position: [0, 200], text_input: name, look: {visible: "{bought}"}}
        rules:
          - {when: {drop: [gem, till]}, do: [{destroy: gem}, {add: {gold: 5}}]}
          - {when: {click: buy}, do: {set: {bought: true}}}
          - {when: {submit: box}, do: {set: {won: 1}}}
    """)
    tumble_command(
        "solve", tmp_path / "level.yaml", "--until", "won=1", "--ticks", 20000, "-o", tmp_path / "won.replay"
    )
    assert "Ada" in tumble_command("replay", tmp_path / "won.replay")


def test_real_keys_and_a_real_drag_are_recorded_and_replayed(desktop, shop_file, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    record = tmp_path / "shop.replay"
    process, window = desktop.launch("-m", "tumble", "play", shop_file, "--record", record, title="Shop")
    do, pixel = desktop.xdotool, lambda *at: desktop.picture(window).getpixel(at)[:3]
    desktop.wait_for(lambda: pixel(360, 300) == (255, 255, 240))
    do("mousemove", "--window", window, 100, 100, "click", 1)
    desktop.wait_for(lambda: pixel(100, 80) == (255, 196, 77))
    do("key", "p", "x", "BackSpace", "braceleft", "a", "braceright", "Return")
    do("mousemove", "--window", window, 360, 300, "mousedown", 1, "mousemove", "--window", window, 530, 310)
    desktop.wait_for(lambda: pixel(530, 310) == (255, 255, 240))
    do("mouseup", 1)
    desktop.wait_for(lambda: pixel(530, 310) != (255, 255, 240))
    do("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()
    assert ("{", None) in [entry.values for entry in Replay.read(record).entries]
    printed = tumble_command("replay", record)
    assert "Welcome, p{a}!" in printed and "gold=45" in printed
