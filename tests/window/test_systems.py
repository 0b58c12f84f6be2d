"""The window on macOS and Windows, against stand-ins. Each changes pyglet for good, so it has a process of its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

STAND_INS = Path(__file__).with_name("stand_ins")


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins draw with EGL")
@pytest.mark.parametrize("system", ["macos", "windows"])
def test_the_window_keeps_every_rule_on(system, screenshot, tmp_path):
    rules = re.findall(r"^def rule_(\w+)", (STAND_INS / f"{system}.py").read_text("utf-8"), re.MULTILINE)
    lines = [f"import sys; sys.path.insert(0, {str(STAND_INS)!r}); import {system}"]
    lines += [f"{system}.rule_{rule}(); print({rule!r})" for rule in rules]
    command = [sys.executable, "-uc", "\n".join(lines)]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert rules and [line for line in result.stdout.splitlines() if line in rules] == rules, result.stderr
    assert result.returncode == 0
