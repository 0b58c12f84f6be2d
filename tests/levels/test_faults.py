"""Each mistake gets one fault, at its own place, that names the cause and the cure."""

import pytest

import tumble
from tumble.levels import read_level

ENTITY = "vars: {score: 0}\nentities:\n  - name: hero\n    "
RULE = "vars: {score: 0, mode: calm}\nentities: [{name: hero}]\nrules:\n  - "
MAP = "prefabs: {wall: {hitbox: [8, 8]}}\nmap:\n  "
START = RULE + "when: start\n    "

MISTAKES = [
    (ENTITY + "gravty: 9", "4:5: unknown component 'gravty'. Did you mean 'gravity'?"),
    (ENTITY + "fill: red", "4:5: unknown component 'fill'. It is a field of shape"),
    (ENTITY + "shape: {color: red}", "4:13: unknown shape field 'color'. Did you mean 'fill'?"),
    (ENTITY + "shape: {fill: rde}", "4:19: unknown colour 'rde'. Did you mean 'red'?"),
    (ENTITY + "shape: {fill: #ff0000}", "4:19: `#` starts a comment, so #ff0000 is lost. It needs quotes"),
    (ENTITY + "shape:\n      fill: #ff0000", "5:12: `#` starts a comment, so #ff0000 is lost"),
    (ENTITY + "text: Level #1", '4:11: `#` starts a comment, so #1 is lost. Use quotes: "Level #1"'),
    (ENTITY + "position: {x:1}", "4:16: `x:1` needs a colon and then a space: `x: 1`"),
    (ENTITY + "position: (1, 2)", "4:15: YAML has no round brackets"),
    (ENTITY + "position: 1, 2", "4:15: a pair needs square brackets and a comma: [1, 2]"),
    (ENTITY + "position: [1, b]", "4:19: position: 'b' is not a number"),
    (ENTITY + "position: [true, 2]", "4:16: true is not a number"),
    (ENTITY + "position: [1, 2\n    solid: true", "4:15: this `[` is never closed"),
    (ENTITY + "gravity: .nan", "4:14: gravity: '.nan' is not a number"),
    (ENTITY + "gravity: 1,5", "4:14: 1,5 is not a number. Write a fraction as 1.5"),
    (ENTITY + "gravity:900", "4:5: this line has no `: ` in it"),
    (ENTITY + "look: {opacity: 50}", "4:21: opacity: 50 is too large. It must be at most 1"),
    (ENTITY + "text: {score}", '4:11: without quotes, `{score}` is a mapping. To use the var, write "{'),
    (ENTITY + "text: Score: {score}", "4:16: a second `:` on one line. Text with a colon needs quotes"),
    (ENTITY + "text: {text: Hello, you}", "4:25: 'you' stands alone after a comma"),
    (ENTITY + 'text: "{scor}"', "4:11: unknown var 'scor'. Did you mean 'score'?"),
    (ENTITY + 'hitbox: {radius: "{score}"}', "4:22: radius: 0 is too small"),
    (ENTITY + "hitbox: [{between: [5, -1]}, 2]", "4:14: hitbox: -1 is too small"),
    (ENTITY + "shape: {one_of: [red, tan, blu]}", "4:12: unknown colour 'blu'"),
    (ENTITY + "solid: oneway", "4:12: unknown `solid` value 'oneway'. Did you mean 'one_way'?"),
    (ENTITY + "solid: {blocks: hreo}", "4:21: unknown name or tag 'hreo'. Did you mean 'hero'?"),
    (ENTITY + "solid:", "4:11: there is no value here"),
    (ENTITY + "jump: {height: 3}", "4:11: jump needs `action`"),
    (ENTITY + "move: {left: lft}", "4:18: unknown action or key 'lft'. Did you mean 'left'?"),
    (ENTITY + "tag: a, b", "4:10: this is one tag with a comma in it. For several, write [a, b]"),
    (ENTITY + "use: coin", "4:10: unknown prefab 'coin'"),
    (ENTITY + "sprite: hero.png", "4:13: there is no file"),
    (ENTITY + "sprite: level.yaml", "4:13: sprite: level.yaml is damaged, or is not an image"),
    (ENTITY + 'sprite: "art\\hero.png"', "4:17: in double quotes, `\\` starts an escape"),
    (ENTITY + "name: other", "4:5: 'name' is written twice: on line 3 and here"),
    (ENTITY + "text: !!python/name:os.system", "4:11: `!` starts a YAML tag"),
    (ENTITY + "\n  - name: hero", "5:11: an entity at level.yaml:3 is named 'hero' too"),
    (RULE + "{when: {touch: [hero, con]}, do: restart}", "4:27: unknown name or tag 'con'"),
    (RULE + "{when: {touch: [hero]}, do: restart}", "4:20: touch has too few items"),
    (RULE + "{when: {var: {scoe: 3}}, do: restart}", "4:19: unknown var 'scoe'"),
    (RULE + "{when: start}", "4:5: this rule has no `do`"),
    (START + "then: restart", "5:5: `then` is not a key of a rule. What it says goes under `do`"),
    (START + "do: [destory: hero]", "5:10: unknown deed 'destory'. Did you mean 'destroy'?"),
    (START + "do: {add: {mode: 1}}", "5:22: cannot add 1 to mode"),
    (START + "do: {set: {score: score + 1}}", "5:23: score is a number, and 'score + 1' is text"),
    (START + "do: {change: {hero: {shape: rd}}}", "5:33: unknown colour 'rd'"),
    (START + "do: {play: level.yaml}", "5:16: 'level.yaml' cannot be played"),
    (START + 'do: {play: {beep: "{score}"}}', "5:23: beep cannot follow a var"),
    (START + 'do: restart\n    if: {score: ">3"}', "6:9: rules have no formulas"),
    (MAP + "legend:\n    #: wall\n    x: wall\n  rows: x", "4:5: `#` starts a comment, so this is lost"),
    (MAP + "legend: {#: wall}\n  rows: |\n    ##", "3:12: `#` starts a comment, so this is lost"),
    (MAP + "legend: {@: wall}\n  rows: a", '3:12: `@` means something to YAML. As text it needs quotes: "@"'),
    (MAP + 'legend: {"#": wall}\n  rows: |\n      #\n    ###', "6:5: this row starts to the left"),
    (MAP + 'legend: {"#": wall}\n  rows: |\n    #\n  ###\ntitle: a', "6:3: this row starts to the left"),
    (MAP + "legend: {x: wall}\n  rows: |\n      x\n    xxx", "6:5: this row starts to the left"),
    (MAP + "legend: {x: wall}\n  rows:\n    xx\n    xx", "5:5: YAML would join these rows"),
    (MAP + 'legend: {x: wall, "#": wall}\n  rows:\n    - x #x', "5:7: `#` starts a comment, so some of"),
    (MAP + "legend: {x: wall}\n  rows: |\n    xx\n    x?x", "6:6: unknown map symbol '?'"),
    (MAP + "legend: {x: wal}\n  rows: x", "3:15: unknown prefab 'wal'. Did you mean 'wall'?"),
    ("", "1:1: the file is empty"),
    ("```yaml\ntitle: a\n```", "1:1: this line is Markdown"),
    ("entities:\n\t- name: a", "2:1: this line is indented with a tab"),
    ("entities:\n\u00a0\u00a0- name: a", "2:1: this line is indented with a no-break space"),
    ("title:\u00a0a\nsize: [1, 1]", "1:6: this colon needs an ordinary space"),
    ("entities:\n  name: a", "2:3: `entities` is a list"),
    ("entities:\n  - name: a\n   solid: true", "3:4: this line does not line up"),
    ("title: a\n---\ntitle: b", "2:1: a second document starts here"),
    ("entites: [{name: a}]\ncamera: a", "1:1: unknown level key 'entites'. Did you mean 'entities'?"),
    ("controls: {jump: spase}", "1:18: unknown key 'spase'. Did you mean 'space'?"),
    ("settings: {pace: 3}", "1:18: pace: a number needs a `min`"),
    ("save: best", "1:7: unknown var 'best'"),
    ("font: level.yaml", "1:7: 'level.yaml' is damaged, or is not a font"),
    ("prefabs: {a: {use: b}, b: {use: a}}", "1:33: prefabs go round in a circle: a uses b uses a"),
    ("include: level.yaml", "1:10: includes go round in a circle"),
    ("include: lost.yaml\nentities: [{use: theirs}]", "1:10: there is no file"),
    ("prefabs: {a: {shape: rd}}\nentities: [{use: a}, {use: a, shape: {radius: 2}}]", "1:22: unknown colour"),
    ("x-a: &a [*a]", "1:10: `*a` refers to no anchor"),
]


@pytest.mark.parametrize(("level", "expected"), MISTAKES, ids=[expected[:40] for _, expected in MISTAKES])
def test_a_mistake_is_explained_once(faults, level, expected):
    (fault,) = faults(level)
    assert fault.startswith(expected)


def test_a_comment_after_a_map_is_only_a_comment(load):
    world = load(MAP + 'legend: {"#": wall}\n  rows: |\n    ##\n    #\n# The cast\nentities: []')
    assert world.count("wall") == 3


def test_all_faults_come_at_once_with_their_files_and_lines(write, tmp_path, monkeypatch):
    write("prefabs:\n  coin: {hitbox: [-1, 1], shap: red}", "shared/things.yaml")
    write("include: shared/things.yaml\nentities:\n  - {use: coin, gravity: down}\ntick_rate: 0")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tumble.LevelError) as caught:
        read_level("level.yaml")
    places = [str(fault.place).replace("\\", "/") for fault in caught.value.faults]
    assert places == ["level.yaml:3:26", "level.yaml:4:12", "shared/things.yaml:2:19", "shared/things.yaml:2:27"]
    assert str(caught.value).splitlines()[:3] == [
        "level.yaml:3:26: gravity: 'down' is not a number.",
        "      - {use: coin, gravity: down}",
        "                             ^",
    ]


def test_an_error_lists_the_files_that_might_mend_it(write, tmp_path):
    shared, level = write("entities: [{sprite: new.png}]", "shared.yaml"), write("include: shared.yaml")
    with pytest.raises(tumble.LevelError) as caught:
        read_level(level)
    assert set(caught.value.files) == {level, shared, tmp_path / "new.png"}


def test_a_file_in_another_encoding_is_refused_at_its_line(tmp_path):
    (tmp_path / "a.yaml").write_bytes("size: [9, 9]\ntitle: Café au lait".encode("cp1252"))
    with pytest.raises(tumble.LevelError, match=r"a\.yaml:2: the file is not plain UTF-8"):
        read_level(tmp_path / "a.yaml")


def test_a_missing_level_suggests_a_near_one(write, tmp_path):
    write("title: a", "cave.yaml")
    with pytest.raises(tumble.LevelError, match=r"Did you mean .*cave\.yaml"):
        read_level(tmp_path / "cave")
    with pytest.raises(tumble.LevelError, match="this is a folder"):
        read_level(tmp_path)
