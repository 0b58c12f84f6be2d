import json
import tracemalloc

import pytest

from tumble.core.store import MAX_ENTITIES
from tumble.levels import read_level
from tumble.levels.text import document, entity_limit


def walkers(count):
    walker = "  - {{use: ant, position: [{0}.5, 8], velocity: [{0}, 0], patrol: {{speed: {1}, heading: left}}}}\n"
    return "entities:\n" + "".join(walker.format(n, n % 20) for n in range(count)) + "prefabs: {ant: {hitbox: [4, 4]}}"


def test_a_crowd_is_read_in_about_a_kilobyte_an_entity(write):
    read_level(write(walkers(1)))
    path = write(walkers(3000))
    tracemalloc.start()
    try:
        read_level(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak / 3000 < 1200


def test_entities_that_are_alike_keep_their_own_names_and_vectors(load):
    world = load("""
        entities:
          - {name: a, position: [1, 2], velocity: [0, 0]}
          - {name: b, position: {y: 4, x: 3.5}, velocity: [-1e2, 6]}
          - {name: c, position: [0, 0], velocity: [0, 0]}
    """)
    found = [(*world[name].position, *world[name].velocity) for name in "abc"]
    assert found == [(1, 2, 0, 0), (3.5, 4, -100, 6), (0, 0, 0, 0)]


def test_each_entity_of_a_faulty_sort_is_reported_at_its_own_place(faults):
    found = faults("""
        entities:
          - {position: [1, 2], hitbox: [4, wide]}
          - {position: [100, 2], hitbox: [4, wide]}
          - {position: [1e999, 2], hitbox: [4, 4]}
    """)
    assert [fault.split(": ")[0] for fault in found] == ["2:36", "3:38", "4:17"]


def test_an_entity_may_name_a_tag_that_a_later_one_has(load):
    world = load("""
        camera: {follow: late}
        entities:
          - {position: [0, 0]}
          - {position: [1, 1], tag: late}
    """)
    assert world.count("late") == 1


def test_the_list_of_entities_may_be_an_anchor_or_an_alias(load):
    assert load("x-all: &all [{tag: a}, {tag: a}]\nentities: *all").count("a") == 2
    assert load("entities: &all [{tag: a}]\nx-again: *all").count("a") == 1


LISTS = {
    "dashes": lambda count: "title: a\nentities:  # many\n" + "  - use: a\n" * count + "rules:\n  - a\n",
    "unindented": lambda count: "entities:\n" + "- {}\n" * count + "rules:\n- a\n",
    "brackets": lambda count: "entities: [" + "{a: {}}, " * count + "]\nrules: [{}]",
    "json": lambda count: json.dumps({"title": "a", "entities": [{"use": "a"}] * count, "rules": [{}]}),
}


@pytest.mark.parametrize("level", LISTS.values(), ids=LISTS)
def test_too_many_entities_are_refused_before_any_is_parsed(faults, level, monkeypatch):
    monkeypatch.delattr(document, "_Builder")
    assert "more than the limit of 500,000 entities" in faults(level(MAX_ENTITIES + 1))[0]


@pytest.mark.parametrize("level", LISTS.values(), ids=LISTS)
def test_the_most_entities_allowed_pass_the_count(tmp_path, level):
    assert entity_limit.refuse_too_many(tmp_path, level(MAX_ENTITIES)) is None


def test_a_list_that_cannot_be_counted_from_its_text_is_counted_as_it_is_parsed(faults, monkeypatch):
    monkeypatch.setattr(document, "MAX_ENTITIES", 2)
    assert "more than the limit" in faults('entities: [{text: "}"}, {}, {}]')[0]
