"""The manual agrees with the project."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tumble

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return (ROOT / "docs" / page).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if "://" not in target and not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", ["python.md", "first-game.md", "architecture.md", "looks.md"])
def test_quoted_code_is_in_the_file_that_it_is_quoted_from(page):
    quotes = re.findall(r"\]\(([^)]+\.py)\)[^\n]*:\n\n```python\n(.*?)```", text(page), re.DOTALL)
    assert len(quotes) == text(page).count("```python")
    for file, code in quotes:
        assert code in (ROOT / "docs" / file).read_text("utf-8")


def test_the_example_of_deeds_and_events_is_quoted_whole():
    files = list((ROOT / "docs/examples/extending").glob("chests.*"))
    assert len(files) == 2 and all(file.read_text("utf-8") in text("levels.md") for file in files)


def test_the_example_of_rooms_is_quoted_whole():
    assert all(text(f"examples/rooms/{name}.yaml") in text("rooms.md") for name in ("shared", "village"))


def test_each_system_that_the_architecture_page_points_to_is_there_and_in_the_tick():
    links = re.findall(r"\[`(\w+)`\]\(([^)]+\.py)\)", text("architecture.md"))
    in_tick = {getattr(step.run, "__name__", "") for step in tumble.World().schedule}
    assert len(links) >= 6
    for name, file in links:
        assert f"def {name}(" in text(file) and name in in_tick


def test_the_architecture_page_has_every_folder_of_the_engine():
    folders = {file.parent.name for file in (ROOT / "engine/tumble").glob("*/__init__.py")}
    assert set(re.findall(r"^\| `(\w+)/` \|", text("architecture.md"), re.MULTILINE)) == folders


def test_the_api_page_s_example_passes():
    command = [sys.executable, "-m", "pytest", "-q", "-o", "addopts=", "-p", "no:cacheprovider", "test_wind.py"]
    result = subprocess.run(command, cwd=ROOT / "docs/examples/python", capture_output=True, text=True)
    assert "2 passed" in result.stdout, result.stdout


def test_every_call_on_the_api_page_exists():
    owners = (tumble, tumble.World(), tumble.Entity, tumble.Crowd, tumble.Vec)
    called = set(re.findall(r"`(?:\w+\.)?([a-z_]+)\(", text("python.md"))) - {"len"}
    assert len(called) > 40
    assert {name for name in called if not any(hasattr(owner, name) for owner in owners)} == set()


@pytest.mark.parametrize("name", ["play.play", "shot.screenshot", "overlay.Overlay", "canvas.Canvas"])
def test_the_windows_documented_names_stay_where_they_are(name):
    assert callable(pkgutil.resolve_name(f"tumble.window.{name}"))
