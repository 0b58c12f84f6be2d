import json
import tracemalloc
from random import Random

import pytest

from tumble.core.store import MAX_ENTITIES
from tumble.levels import read_level
from tumble.levels.text import document, entity_limit, written_entities
from tumble.world.builtin import KINDS


@pytest.fixture(params=["kept", "parsed twice"])
def either_way(request, monkeypatch):
    if request.param == "parsed twice":
        monkeypatch.setattr(written_entities, "MOST_KEPT", 0)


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


FORMS = {
    "position": ["[#, #]", "[{between: [0, #]}, 2]"],
    "velocity": ["[#, -#]"],
    "tag": ["t#", "[a, t#]", "false"],
    "hitbox": ["[#, #]", "{radius: #}", "{offset: [#, 0]}", "{size: null}", "true"],
    "shape": ["{size: [#, 3]}", "{radius: #}", "{fill: [#, 0, 0]}", "{size: null}", "{points: [[0, 0], [#, 9]]}"],
    "solid": ["true", "{blocks: thing}"],
    "gravity": ["#", '"{pull}"'],
    "move": ["{speed: #, left: q}"],
    "text": ["a#"],
    "health": ["#"],
}


def test_an_entity_is_the_same_whatever_is_written_before_it(load):
    def state(entity):
        kinds = [kind for key, kind in KINDS.items() if key in FORMS and key != "position"]
        return [repr(entity.get(kind.type)) for kind in kinds], entity.box[2:]

    random, written = Random(0), []
    for _ in range(30):
        forms = [f"{key}: {random.choice(FORMS[key])}" for key in random.sample(list(FORMS), 3)]
        keys = ", ".join([f"use: {random.choice(['thing', 'ball'])}", *forms])
        written += [f"{{{keys}}}".replace("#", str(size)) for size in (5, 12)]
    head = "vars: {pull: 9}\nprefabs: {thing: {position: [1, 1]}, ball: {shape: red, hitbox: {radius: 4}}}\n"
    together = load(f"{head}entities: [{', '.join(written)}]").entities()
    for entity, keys in zip(together, written, strict=True):
        assert state(entity) == state(load(f"{head}entities: [{keys}]").entities()[0]), keys


def test_an_entity_may_use_an_anchor_from_above_and_give_one_to_what_follows(load, either_way):
    world = load("""
        x-size: &size [4, 6]
        entities:
          - &first {position: [1, 2], hitbox: *size}
          - {<<: *first, name: second}
        prefabs: {third: *first}
    """)
    assert world["second"].hitbox.size == world.spawn("third").hitbox.size == (4, 6)


def test_each_entity_of_a_faulty_sort_is_reported_at_its_own_place(faults, either_way):
    found = faults("""
        entities:
          - {position: [1, 2], hitbox: [4, wide]}
          - {position: [100, 2], hitbox: [4, wide]}
          - {position: [1e999, 2], hitbox: [4, 4]}
    """)
    assert [fault.split(": ")[0] for fault in found] == ["2:36", "3:38", "4:17"]


def test_an_entity_may_name_a_tag_that_a_later_one_has(load, either_way):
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


def test_a_file_that_levels_share_is_read_as_it_now_is(write, load, faults):
    level = "include: shared.yaml"
    for size in (4, 4, 6):
        write(f"entities: [{{name: box, hitbox: [{size}, 1]}}]", "shared.yaml")
        assert load(level)["box"].hitbox.size == (size, 1)
    write("title: a\ntitle: b", "shared.yaml")
    assert all("written twice" in faults(level)[0] for _ in range(2))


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
    monkeypatch.setattr(written_entities, "MAX_ENTITIES", 2)
    assert "more than the limit" in faults('entities: [{text: "}"}, {}, {}]')[0]
