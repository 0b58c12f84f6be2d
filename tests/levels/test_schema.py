import json
import re
import runpy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

import tumble
from tumble.levels import bundled
from tumble.levels.reader import read_code
from tumble.levels.schema import level_schema
from tumble.testing import hold, relaunch

ROOT = Path(__file__).parents[2]
LEVELS = [*sorted((ROOT / "levels").rglob("*.yaml")), Path(__file__).with_name("everything.yaml")]
LEVELS.append(ROOT / "engine/tumble/cli/template/level.yaml")


class EditorLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, in which `on` and `no` are words."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
)


def errors(schema, text):
    validator = Draft7Validator(json.loads(json.dumps(schema)))
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(yaml.load(text, EditorLoader))]


@pytest.fixture(scope="module")
def schema():
    return level_schema()


def test_the_schema_is_valid_and_describes_every_key(schema):
    Draft7Validator.check_schema(schema)
    forms = [definition.get("anyOf", [definition])[0] for definition in schema["definitions"].values()]
    keys = [item for form in (schema, *forms) for item in form.get("properties", {}).items()]
    assert len(keys) > 200
    assert {key for key, about in keys if not about.get("description")} == {"x", "y"}


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.name)
def test_every_bundled_level_passes_its_schema(path, schema):
    text = path.read_text("utf-8")
    # A file in a game's folder is read with that game's Python.
    game = path if path in bundled().values() else bundled().get(path.parent.name)
    own = game and "systems:" in game.read_text("utf-8")
    assert errors(level_schema(read_code(game)) if own else schema, text) == []


@pytest.mark.parametrize(
    "level",
    [
        "titel: a",
        "entities: [{gravty: 1}]",
        "entities: [{gravity: {pul: 1}}]",
        "entities: [{gravity: fast}]",
        "entities: [{shape: {colour: red}}]",
        "entities: [{position: [1, 2, 3]}]",
        "entities: [{look: {opacity: 2}}]",
        "prefabs: {a: {body: bouncy}}",
        "rules: [{when: start}]",
        "rules: [{when: {tuch: [a, b]}, do: restart}]",
        "rules: [{when: start, do: {explode: a}}]",
    ],
)
def test_the_schema_refuses_what_the_loader_does(schema, faults, level):
    assert errors(schema, level) and faults(level)


def test_a_games_own_components_are_in_its_schema_even_while_it_is_faulty(write, schema):
    code = 'import tumble\n@tumble.component\nclass Drag:\n    "Slows."\n    rate: float = 1\n    "How much."'
    write(code, "game.py")
    own = level_schema(read_code(write("systems: game.py\ntitel: a")))
    assert own["definitions"]["entity"]["properties"]["drag"]["description"] == "Slows."
    assert own["definitions"]["Drag"]["anyOf"][0]["properties"]["rate"]["description"] == "How much."
    assert errors(schema, "entities: [{drag: 2}]") and not errors(own, "entities: [{drag: 2}]")


def test_the_reference_is_up_to_date():
    tool = runpy.run_path(str(ROOT / "tools" / "reference.py"))
    assert tool["PAGE"].read_text("utf-8") == tool["page"](), "run `python -m tools.reference`"


def test_the_guides_examples_are_levels_that_run(write):
    guide = (ROOT / "docs" / "levels.md").read_text("utf-8")
    files = {n: write(text, n) for n, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", guide, re.DOTALL)}
    quoted_from_files = guide.count("):\n\n```")
    assert len(files) + quoted_from_files == guide.count("```yaml") + guide.count("```python")
    worlds = {name: tumble.load(path) for name, path in files.items() if name.endswith(".yaml")}
    for world in worlds.values():
        world.press("right")
        world.step(90)
    assert worlds["coins.yaml"].vars["score"] == 1
    assert relaunch(worlds["piggy.yaml"]).vars["coins"] == 20
    maze = worlds["maze.yaml"]
    assert tuple(maze["player"].position) == (104, 36)
    maze.release("right")
    for action in ("left", "down", "up", "right"):
        hold(maze, action, ticks=70)
    assert maze.vars["won"] == 1
