"""A fault points at its cause."""

import pytest

import tumble


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "level.yaml").write_text(text)
        return tumble.load(tmp_path / "level.yaml")

    return load


def only_fault(load, text):
    with pytest.raises(tumble.LevelError) as caught:
        load(text)
    (fault,) = caught.value.faults
    return fault


@pytest.mark.parametrize(
    ("written", "cure"),
    [
        ("score > 3", "{score: {above: 3}}"),
        ("score<=3", "{score: {at_most: 3}}"),
        ("score == 3", "{score: 3}"),
        ('{score: "> 3"}', "{score: {above: 3}}"),
    ],
)
def test_a_formula_in_an_if_is_written_out_as_a_range(load, written, cure):
    level = "vars: {score: 0}\nrules:\n  - when: start\n    if: %s\n    do: shake\n"
    assert f"`if: {cure}`" in only_fault(load, level % written).message
    load(level % cure)


@pytest.mark.parametrize(
    "gem",
    [
        "gem: {shape: red}\n  slime: {shape: green}",
        "gem:\n    shape: red\n  slime:\n    shape: green",
        "gem:\n  shape: red\n  slime:\n    shape: green",
        "gem: {shape: red}",
    ],
)
def test_a_prefab_that_lost_its_indent_is_the_one_blamed(load, gem):
    fault = only_fault(load, f"prefabs:\n  coin: {{shape: gold}}\n{gem}\nentities: [{{use: gem}}, {{use: slime}}]\n")
    assert fault.place.line == 3 and "gem" in fault.message and "indent" in fault.message


@pytest.mark.parametrize("height", [1, 2100])
def test_a_list_in_the_legend_places_each_in_the_cell_in_that_order(load, height):
    world = load(
        "prefabs: {goal: {shape: green}, crate: {shape: brown, body: slide}, rug: {shape: red}}\n"
        'map:\n  legend: {"*": [goal, crate, {use: rug}], g: goal}\n  rows: |\n' + "    g*.g\n" * height
    )
    first = [(world.with_id(number).tags, world.with_id(number).position.x) for number in range(1, 6)]
    assert [(*tags, x) for tags, x in first] == [("goal", 0), ("goal", 32), ("crate", 32), ("rug", 32), ("goal", 96)]
    assert all(world.with_id(entity.id) == entity for entity in world.entities()[:50])
    assert [entity.id for entity in world.entities()] == list(range(1, 5 * height + 1))


def test_an_unknown_prefab_in_a_legend_s_list_is_pointed_at(load):
    fault = only_fault(load, 'prefabs: {goal: {}}\nmap: {legend: {"*": [goal, gaol]}, rows: "*"}')
    assert fault.place.column == 28 and "Did you mean 'goal'?" in fault.message
