import importlib
import sys

import pytest

import tumble
from tumble.levels import describe, read_level

DRAG = '''
    from __future__ import annotations
    from tumble import Position, World, component, system

    @component
    class AirDrag:
        """Slows things."""

        rate: float = 1.0
        """How much."""
        word: str = ""
        both: tuple[str, int] = ("", 0)

    @system
    def second_by_name(world: World) -> None:
        world.vars["log"] += "a"

    @system
    def first_by_name(world: World) -> None:
        world.vars["log"] += "b"
'''
LEVEL = 'systems: {}\nvars: {{log: ""}}\nentities: [{{name: a, air_drag: {{rate: 1e1, word: no, both: [7, 7]}}}}]'


@pytest.fixture
def importable(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module
    for name in ("drag", "my_games", "my_games.drag"):
        sys.modules.pop(name, None)


def test_own_components_are_checked_and_systems_run_in_the_order_written(write, load, faults):
    write(DRAG, "drag.py")
    world = load(LEVEL.format("drag.py"))
    world.step()
    assert world.vars["log"] == "ab"
    assert vars(world["a"][world.kinds["air_drag"].type]) == {"rate": 10, "word": "no", "both": ("7", 7)}
    assert faults("systems: drag.py\nentities: [{air_drag: {rat: 1}}, {air_drag: fast}]") == [
        "2:24: unknown air_drag field 'rat'. Did you mean 'rate'?",
        "2:45: air_drag: 'fast' is not a number.",
    ]


@pytest.mark.parametrize("name", ["drag", "my_games.drag"])
@pytest.mark.parametrize("import_first", [True, False])
def test_a_systems_file_and_its_import_are_one_module(write, load, importable, name, import_first):
    file = name.replace(".", "/") + ".py"
    write(DRAG, file)
    early = import_first and importable(name)
    world = load(LEVEL.format(file))
    assert world["a"][(early or importable(name)).AirDrag].rate == 10


def test_files_of_one_name_neither_collide_nor_hide_a_real_module(write):
    worlds = []
    for game in "xy":
        write(f"WORD = {game!r}", f"{game}/helpers.py")
        write("import random, helpers\n" + adding("helpers.WORD + random.__name__"), f"{game}/random.py")
        worlds.append(tumble.load(write('systems: random.py\nvars: {log: ""}', f"{game}/level.yaml")))
        worlds[-1].step()
    assert [world.vars["log"] for world in worlds] == ["xrandom", "yrandom"]
    assert "helpers" not in sys.modules


def adding(expression):
    return f"import tumble\n@tumble.system\ndef add(world):\n    world.vars['log'] += {expression}\n"


def test_a_file_runs_again_only_when_it_or_a_neighbour_is_edited(write):
    def logged():
        world = tumble.load(level)
        world.step()
        return world.vars["log"]

    neighbour = write("WORD = 'a'", "words.py")
    write("from words import WORD\n" + adding("WORD"), "game.py")
    level = write('systems: game.py\nvars: {log: ""}')
    assert read_level(level).systems == read_level(level).systems
    assert neighbour in read_level(level).files
    write("WORD = 'b'", "words.py")
    assert logged() == "b"
    write("def broken(:", "game.py")
    with pytest.raises(tumble.LevelError):
        logged()
    write(adding("'c'"), "game.py")
    assert logged() == "c"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def f(:\n  pass", "2:7: SyntaxError"),
        ("x = 1\ny = x / 0", "3:1: ZeroDivisionError: division by zero"),
        ("import no_such_thing", "2:1: ModuleNotFoundError"),
        ("raise SystemExit(3)", "2:1: SystemExit: 3"),
        ("def f(world): pass", "0:0: this file has no systems or components"),
        ("@system\ndef f(world, dt): pass", "2:1: a system is passed only the world"),
        ("@component\nclass Hitbox: pass", "2:1: Hitbox would be `hitbox` in a level, and that key is taken"),
        ("@component\nclass A:\n  b: 'Nope'", "2:1: the type of a field of A cannot be read"),
    ],
)
def test_a_fault_in_a_systems_file_has_its_line_and_no_echoes(write, faults, code, expected):
    write(f"from tumble import component, system\n{code}\n", "game.py")
    (fault,) = faults("systems: game.py\nentities: [{mine: 1}]")
    assert fault.startswith(expected)


def test_a_game_may_have_its_own_component_in_place_of_a_built_in_mechanic(write, load):
    write("import tumble\n@tumble.component\nclass Health:\n    hp: int", "game.py")
    world = load("systems: game.py\nentities: [{name: a, health: {hp: 2}}]")
    assert world["a"][world.kinds["health"].type].hp == 2


@pytest.mark.parametrize(
    ("expression", "message"),
    [("str(1 / 0)", "ZeroDivisionError: division by zero"), ("world['b'].name", "unknown entity 'b'")],
)
def test_an_exception_in_a_system_shows_only_its_own_frames(write, load, expression, message):
    write(adding(expression), "game.py")
    with pytest.raises(Exception, match=message[-10:]) as caught:
        load('systems: game.py\nvars: {log: ""}').step()
    shown = describe(caught.value.with_traceback(caught.tb.tb_next))
    assert shown.count("File ") == 1 and 'game.py", line 4, in add' in shown
    assert message in shown and shown.endswith("in system 'add', on tick 1")


LOGGER = """
    from tumble import system

    @system
    def log(world):
        world.vars["log"] += "{}"
"""


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("import foes", "foes.py"),
        ("import foes as enemies", "foes.py"),
        ("from foes import log as foe_log", "foes.py"),
        ("import foes; from foes import log as again", "foes.py"),
        ("import middle", "foes.py"),
        ("import parts.foes", "parts/foes.py"),
        ("from parts import foes", "parts/foes.py"),
    ],
)
def test_a_system_in_an_imported_file_runs_once_where_it_is_imported(write, load, line, file):
    write(LOGGER.format("a"), file)
    write("import foes", "middle.py")
    write(f"    {line}{LOGGER.format('b')}", "game.py")
    world = load('systems: game.py\nvars: {log: ""}')
    world.step()
    assert world.vars["log"] == "ab"


def test_a_processor_that_a_systems_file_gives_to_esper_runs_in_its_level_only(write, load):
    code = """
        import esper
        from tumble import Position

        class Push(esper.Processor):
            def process(self, dt):
                for _, position in esper.get_component(Position):
                    position.x += 1

        esper.add_processor(Push())
    """
    write(code, "game.py")
    write("entities: [{name: box, position: [0, 0]}]", "calm.yaml")
    bystander = load("include: calm.yaml")
    for world in [load("include: calm.yaml\nsystems: game.py") for _ in range(2)]:
        world.restart()
        world.step(3)
        assert world["box"].position.x == 3
        world.goto("calm.yaml")
    for calm in (world, bystander):
        calm.step()
        assert calm["box"].position.x == 0


@pytest.mark.parametrize("init", [True, False])
def test_a_package_beside_the_file_is_that_games_own_and_follows_an_edit(write, init):
    for game, word in (("one", "a"), ("two", "b"), ("one", "a"), ("one", "edited")):
        write("from parts import foes", f"{game}/game.py")
        write("", f"{game}/parts/{'__init__' if init else 'other'}.py")
        file = write(LOGGER.format(word), f"{game}/parts/foes.py")
        world = tumble.load(write('systems: game.py\nvars: {log: ""}', f"{game}/level.yaml"))
        world.step()
        assert world.vars["log"] == word and file in world.level.files
