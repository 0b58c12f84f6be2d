import os
import tracemalloc

import pytest

import tumble
from tumble.levels import read_level
from tumble.levels.checking.faults import MAX_FAULTS
from tumble.levels.prefabs import MAX_CHAIN
from tumble.levels.text.document import MAX_DEPTH, MAX_FILE_BYTES, MAX_PUNCTUATION
from tumble.levels.text.includes import MAX_INCLUDES


def doubling(first, again):
    return "\n".join([f"x-0: &a0 {first}", *(f"x-{n + 1}: &a{n + 1} {again.format(n)}" for n in range(35))])


PAST_A_LIMIT = {
    "brackets": ("title: " + "[" * 100_000, "nested deeper than the limit"),
    "dashes": ("- " * 100_000, "nested deeper than the limit"),
    "values": ("title: [" + "," * MAX_PUNCTUATION, "commas, colons, brackets, dashes and lines"),
    "aliases": (doubling("[x]", "[*a{0}, *a{0}]"), "aliases stand for more than the limit"),
    "aliased text": (doubling("x" * 100_000, "[*a{0}, *a{0}]"), "aliases stand for more than the limit"),
    "merges": (doubling("{k: v}", "{{a: {{<<: *a{0}}}, b: *a{0}}}"), "aliases stand for more than the limit"),
    "depth by alias": (doubling("[]", "[[*a{0}]]"), "nested deeper than the limit"),
    "prefabs": (
        "prefabs:\n" + "".join(f"  p{n}: {{use: p{n + 1}}}\n" for n in range(MAX_CHAIN + 2)),
        f"more than the limit of {MAX_CHAIN} deep",
    ),
}


@pytest.mark.parametrize(("level", "expected"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_level_past_a_limit_is_refused_in_little_memory(faults, level, expected):
    tracemalloc.start()
    try:
        found = faults(level)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert expected in found[0]
    assert peak < 30 * 2**20


def test_nesting_up_to_the_limit_is_read(load):
    assert load("vars: {a: " + "[" * (MAX_DEPTH - 2) + "]" * (MAX_DEPTH - 2) + "}").vars["a"]


def test_a_huge_file_is_refused_unread(write):
    os.truncate(path := write("title: a"), MAX_FILE_BYTES + 1)
    with pytest.raises(tumble.LevelError, match="larger than the limit of 32 MB"):
        read_level(path)


def test_includes_are_limited(write, faults):
    for n in range(MAX_INCLUDES + 1):
        write(f"include: {n + 1}.yaml", f"{n}.yaml")
    assert "more than the limit of 100 files" in faults("include: 0.yaml")[0]


def test_reading_stops_after_many_faults(faults):
    found = faults("entities:\n" + "  - {gravty: 1}\n" * 1000)
    assert len(found) == MAX_FAULTS + 1
    assert "stopped after 100 faults" in found[-1]
