import os
from pathlib import Path

import pytest
from PIL import Image

import tumble
from tumble import Gravity, Hitbox, Move, Shape, Solid, Sprite, Text
from tumble.levels import bundled, read_level

EVERYTHING = Path(__file__).with_name("everything.yaml").read_text("utf-8")


def image(path, size=(32, 8)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size).save(path)
    return path


@pytest.mark.parametrize("word", ["no", "on", "007", "16:9", "2024-13-45", "1e3", "True", "null"])
def test_where_text_is_wanted_it_stays_as_written(load, word):
    world = load(f"title: {word}\nentities:\n  - name: {word}\n    tag: {word}\n    text: {word}")
    assert (world.level.title, world[word].tags, world[word][Text].text) == (word, {word}, word)


@pytest.mark.parametrize(("written", "number"), [("1e3", 1000), ("-.5", -0.5), ("010", 10), ("+2.", 2), ('"7"', 7)])
def test_where_a_number_is_wanted_it_is_decimal(load, written, number):
    world = load(f"entities: [{{name: a, position: [{written}, 0], gravity: {written}}}]")
    assert world["a"].position.x == world["a"][Gravity].pull == number


def test_the_type_of_a_var_is_inferred(load):
    world = load('vars: {a: 010, b: 1e3, c: true, d: no, e: "5", f: [1, x], g: 16:9}')
    assert repr(world.vars) == repr(dict(a=10, b=1000.0, c=True, d="no", e="5", f=[1, "x"], g="16:9"))  # noqa: C408


def test_yes_and_no_work_where_true_or_false_is_wanted(load):
    world = load("""
        pixel_art: yes
        entities: [{name: a, solid: yes, text: {text: hi, bold: on}}, {name: b, solid: no}]
    """)
    assert world.level.pixel_art and world["a"][Text].bold
    assert Solid in world["a"] and Solid not in world["b"]


def test_an_entity_overrides_its_prefabs_field_by_field_and_tags_add_up(load):
    world = load("""
        prefabs:
          gem: {use: coin, shape: {fill: blue}, tag: rare}
          coin: {shape: {fill: gold, radius: 8}, tag: loot, gravity: 900}
        entities: [{name: a, use: gem, shape: {outline: red}, tag: mine, gravity: false}]
    """)
    shape = world["a"][Shape]
    assert (shape.fill, shape.radius, shape.outline) == ((0, 0, 255, 255), 8, (255, 0, 0, 255))
    assert world["a"].tags == {"coin", "gem", "loot", "rare", "mine"}
    assert Gravity not in world["a"]


def test_a_prefab_may_leave_fields_to_what_uses_it(load, faults):
    level = "prefabs: {bat: {move: {speed: 300}}}\nentities:\n  - {name: a, use: bat, move: {up: w}}\n"
    assert (load(level)["a"][Move].speed, load(level)["a"][Move].up) == (300, "w")
    for misuse in ("  - {use: bat}", "  - {spawner: bat}", "map: {legend: {b: bat}, rows: b}"):
        (fault,) = faults(level + misuse)
        assert "nothing would move it" in fault


def test_entities_that_are_written_alike_keep_their_own_places_names_and_draws(load):
    drawn = "hitbox: [{between: [1, 1000000]}, 1]"
    rows = [f"  - {{name: e{i}, position: [{i}, 1], velocity: [2, {i}], {drawn}}}" for i in range(5)]
    world = load("\n".join(["entities:", *rows, f"  - {{name: still, position: [9, 9], {drawn}}}"]))
    for i in range(5):
        assert (world[f"e{i}"].position, world[f"e{i}"].velocity) == ((i, 1), (2, i))
    assert tumble.Velocity not in world["still"]
    assert len({entity[Hitbox].size for entity in world.entities()}) == 6


def test_anchors_and_merge_keys_work(load):
    world = load("""
        x-shared: [&round {radius: 4, fill: red}, &place [3, 4]]
        entities:
          - &first {name: a, position: *place, shape: {fill: blue, <<: *round}}
          - {<<: *first, name: b}
    """)
    assert world["b"].position == (3, 4)
    assert (world["b"][Shape].radius, world["b"][Shape].fill) == (4, (0, 0, 255, 255))


def test_an_include_shares_its_keys_and_finds_files_from_its_own_folder(write, load, tmp_path):
    art = image(tmp_path / "shared" / "coin.png")
    write("vars: {score: 0}\nrules: [{when: start, do: {add: {score: 1}}}]", "shared/base.yaml")
    shared = write(
        "include: base.yaml\ntitle: Theirs\ncontrols: {a: a, b: b}\nprefabs: {coin: {sprite: coin.png}}",
        "shared/things.yaml",
    )
    world = load("""
        include: [shared/things.yaml, shared/base.yaml]
        title: Mine
        controls: {b: x}
        entities: [{name: c, use: coin}]
    """)
    assert (world.level.title, world.level.controls) == ("Mine", {"a": ("a",), "b": ("x",)})
    assert world.vars["score"] == 1
    assert world["c"][Sprite].image == str(art)
    assert {art, shared, world.level.path} < set(world.level.files)


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
    "document marks": lambda text: f"---\n{text}---\n".encode(),
    "ragged rows": lambda text: text.replace("..o..", "..o").encode(),
    "capitals": lambda text: text.replace("space", "SPACE").replace("gold", "Gold").encode(),
    "quoted numbers": lambda text: text.replace("tile: 16", 'tile: "16"').encode(),
    "backslashes": lambda text: text.replace("sheet.png", r".\sheet.png").encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_ordinary_files_load_the_same(tmp_path, saved):
    path, text = tmp_path / "{niveau} été" / "level.yaml", EVERYTHING.replace("Everything", "Café")
    image(path.with_name("sheet.png"))
    path.write_bytes(text.encode())
    usual = tumble.load(path)
    path.write_bytes(saved(text))
    world = tumble.load(path)
    assert (world.level.title, world.level.controls) == ("Café", usual.level.controls)
    assert world.digest() == usual.digest()


def test_a_level_works_after_the_working_directory_changes(write, tmp_path, monkeypatch):
    art = image(tmp_path / "game" / "a.png")
    write("prefabs: {p: {sprite: a.png}}\nrules: [{when: {press: x}, do: {goto: two.yaml}}]", "game/one.yaml")
    write("title: Two", "game/two.yaml")
    monkeypatch.chdir(tmp_path)
    world = tumble.load(os.path.join("game", "one.yaml"))
    monkeypatch.chdir(tmp_path.parent)
    assert world.spawn("p")[Sprite].image == str(art)
    assert [file.name for file in world.level.files] == ["one.yaml", "a.png"]
    world.tap("x")
    world.step()
    assert world.level.title == "Two"


def test_rules_may_name_what_only_other_rules_make(load):
    world = load("""
        vars: {gone: 0}
        rules:
          - {when: {destroyed: old}, do: {add: {gone: 1}}}
          - when: start
            do: [spawn: {name: seed, position: [1, 2]}, change: {seed: {tag: old}}, destroy: old]
    """)
    world.step()
    assert world.vars["gone"] == 1


def test_a_level_takes_its_size_from_its_map(load):
    level = "prefabs: {w: {hitbox: [8, 8]}}\nmap: {tile: 8, legend: {w: w}, rows: [www, w]}\n"
    assert load(level).level.size == (24, 16)
    assert load(level + "size: [99, 98]").level.size == (99, 98)


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_game_is_read_by_its_name(name):
    assert read_level(name).path == bundled()[name]
