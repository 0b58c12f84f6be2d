"""In a checkout, the machine code follows the source. These tests edit a copy of the package with one kernel in it."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tumble
from tumble.core.component import column

PACKAGE = Path(tumble.__file__).parent
TUNING = """
from tumble.kernels import helper

FACTOR = 2

@helper
def scaled(number):
    return number * FACTOR
"""
SAMPLE = """
import numpy as np
from tumble.kernels import Array, kernel
from tumble.tuning import scaled

@kernel
def pick(numbers: Array[np.int64], index: int) -> int:
    "Scales one."
    return scaled(numbers[index])
"""
BUILT = "Building 1 of Tumble's 1 kernels.\n"


def python(code, folder, **environment):
    usual = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment = usual | {"PYTHONDONTWRITEBYTECODE": "1"} | environment
    return subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True)


def pick(package, index=1, module="sample", first="pass", **environment):
    """What the kernel returns, and what was said meanwhile."""
    call = f"print(pick(numpy.array([10, 20], 'i8'), {index}), 'numba' in sys.modules)"
    done = python(
        f"import sys, numpy; from tumble.{module} import pick; {first}; {call}", package.parent, **environment
    )
    return done.stdout.strip(), done.stderr


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    package = tmp_path_factory.mktemp("checkout") / "tumble"
    shutil.copytree(PACKAGE / "kernels", package / "kernels", ignore=shutil.ignore_patterns("cache", "trig.py"))
    for name, text in {"__init__": "", "tuning": TUNING, "sample": SAMPLE}.items():
        (package / f"{name}.py").write_text(text)
    with ThreadPoolExecutor(3) as pool:
        return package, list(pool.map(pick, [package] * 3))


@pytest.fixture
def package(first_runs, tmp_path):
    return shutil.copytree(first_runs[0], tmp_path / "tumble")


def test_a_kernel_in_a_new_file_is_built_once_however_many_ask(first_runs):
    assert sorted(first_runs[1]) == [("40 False", ""), ("40 False", ""), ("40 False", BUILT)]


def test_an_edit_to_a_constant_that_a_helper_reads_is_built_before_it_runs(package):
    edit(package / "tuning.py", "FACTOR = 2", "FACTOR = 3")
    assert pick(package) == ("60 False", BUILT)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("sample", "[index]", "[index - 1]"), ("sample", "np.int64", "np.int32"), ("tuning", " * ", " + ")],
    ids=["code", "signature", "helper"],
)
def test_without_the_tools_an_edited_kernel_says_what_to_install(package, file, old, new):
    edit(package / f"{file}.py", old, new)
    (package.parent / "sitecustomize.py").write_text("import sys; sys.modules['ziglang'] = None")
    result, said = pick(package, PYTHONPATH=str(package.parent))
    assert not result and 'pip install -e ".[kernels]"' in said


def test_moving_a_kernel_and_editing_round_it_builds_nothing(package):
    moved = (package / "sample.py").rename(package / "moved.py")
    edit(moved, "@kernel", "def other():\n    return 1\n\n# A comment.\n@kernel")
    edit(moved, "Scales one.", "Scales one number.")
    assert pick(package, module="moved") == ("40 False", "")


def test_a_program_that_started_before_an_edit_is_told_to_start_again(package):
    result, said = pick(package, first="import tumble.tuning; tumble.tuning.FACTOR = 5")
    assert not result and "Start it again" in said


@pytest.mark.parametrize("switch", ["NUMBA_BOUNDSCHECK", "NUMBA_DISABLE_JIT"])
def test_an_index_past_the_end_can_be_caught(package, switch):
    assert "IndexError" in pick(package, index=2, **{switch: "1"})[1]


def test_as_python_a_kernel_is_still_held_to_its_signature(package):
    assert pick(package, NUMBA_DISABLE_JIT="1") == ("40 False", "")
    assert "pick.index must be int" in pick(package, index=1.0, NUMBA_DISABLE_JIT="1")[1]


def test_what_kernels_have_compiled_in_does_not_depend_on_the_order_of_imports(tmp_path):
    files = [file for file in sorted(PACKAGE.rglob("*.py")) if "\n@column(" in file.read_text("utf-8")]
    modules = [".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in files]
    listing = (
        "from tumble.kernels.build.__main__ import find_kernels, loader\n"
        "print(sorted(loader.cached_library(kernel).name for kernel in find_kernels()))"
    )
    found = [
        python(f"import {', '.join(order)}\n{listing}", PACKAGE.parent).stdout for order in (modules, modules[::-1])
    ]
    assert found[0].count(",") > 20 and found[0] == found[1]


def test_two_columns_cannot_share_a_bit():
    with pytest.raises(ValueError, match="Twin cannot have bit 1"):
        column(bit=1)(type("Twin", (), {}))


def test_a_checkout_rebuilds_with_the_tools_that_build_the_wheel():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    assert project["build-system"]["requires"] == ["hatchling", *project["project"]["optional-dependencies"]["kernels"]]


def test_worlds_in_separate_threads_play_as_they_do_alone(tmp_path):
    # In a new process, so that the threads also load the kernels at the same time.
    code = """
import sys, tumble
from concurrent.futures import ThreadPoolExecutor

def play(world):
    world.tap("enter")
    world.step(100)
    return world.digest()

games = ["platformer", "pong", "platformer", "breakout"]
together, alone = ([tumble.load(game, seed) for seed, game in enumerate(games)] for _ in "ab")
sys.setswitchinterval(1e-6)
print(list(ThreadPoolExecutor(4).map(play, together)) == list(map(play, alone)))
"""
    done = python(code, PACKAGE.parent)
    assert done.stdout == "True\n", done.stderr
