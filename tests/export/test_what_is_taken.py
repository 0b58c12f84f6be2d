"""An export takes all that the game can reach, and nothing else."""

from pathlib import Path

import pytest

SYSTEM = "\nfrom tumble import system\n@system\ndef rest(world): pass\n"


@pytest.fixture
def taken(export):
    def run(level, *more):
        result = export(level, *more)
        assert result.exit_code == 0, result.output
        run.said = result.output
        out = Path("../out")
        return {file.relative_to(out).as_posix() for file in out.rglob("*") if file.is_file()} - {"tumble-export.json"}

    return run


def test_a_bundled_game_comes_without_the_others_and_says_what_it_took(folder, taken):
    folder({})
    files = taken("pong")
    assert {name for name in files if name.endswith((".yaml", ".py"))} == {"levels/pong.yaml", "games/pong.py"}
    assert all(f"kB  {name}\n" in taken.said for name in files)
    assert "Exported Pong to ../out (" in taken.said


def test_levels_are_followed_through_goto_includes_vars_and_parent_folders(folder, taken):
    level = """
        # yaml-language-server: $schema=level.schema.json (see notes.txt)
        include: ../shared/hero.yaml
        icon: icon.png
        vars: {lives: 3, next: bonus/vault.yaml}
        rules: [{when: {press: a}, do: {goto: cave.yaml}}]
    """
    texts = {
        "game/level.yaml": level,
        "game/cave.yaml": "rules: [{when: {press: a}, do: [{play: drip.wav}, {goto: level.yaml}]}]",
        "game/bonus/vault.yaml": "entities: [{sprite: gold.json}]",
        "game/bonus/gold.json": '{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {}}',
        "shared/hero.yaml": "entities: [{sprite: hero.png}]\nrules: [{when: start, do: {add: {lives: 1}}}]",
    }
    art = "game/icon.png game/drip.wav game/bonus/gold.png shared/hero.png"
    folder(texts, f"{art} game/notes.txt game/level.schema.json game/other.yaml game/test_game.py shared/bat.png")
    assert taken("game/level.yaml") == {*texts, *art.split()}


def test_what_python_names_as_it_runs_is_taken_from_a_cluttered_desktop(folder, taken):
    game = """
        '''See plan.txt.'''
        import json, logging, os
        from pathlib import Path
        import helper
        from enemies import bat

        HERE = Path(__file__).parent
        SOUNDS = "sounds"

        def later(world, n, name, folder):
            world.goto(f"level{n}.yaml")
            world.spawn(sprite=f"art/{name}.png")
            world.spawn(sprite=name + ".png")
            world.play(os.path.join(SOUNDS, "%s.wav" % name))
            world.play("step{:02d}.wav".format(n))
            json.loads((HERE / "data" / "story.json").read_text())
            open(Path(__file__).parents[1] / "words")
            sorted((HERE / "packs").glob("*.txt")), os.listdir("extra")
            open(os.path.join(folder, name))
            [file for file in os.listdir(folder) if file.endswith(".png")], Path(folder).glob("*.txt")
            open(Path.home() / "Documents" / f"{name}.png"), logging.FileHandler("game.log")
            "one.wav two.wav".split(), "Three.wav".lower()
            print("Read manual.txt", "manual.txt")
            open("log.txt", "w")
            world.vars["score"], f"Documents: {n}/{n}", f"p{n}", "Documents"

        def load(world):
            later(world, world.vars["n"], world.vars["skin"] or "wolf", folder="tables")
    """
    texts = {
        "me/level.yaml": "systems: game.py\nvars: {skin: fox}",
        "me/game.py": game + SYSTEM.replace("\n", "\n        "),
        "me/helper.py": "import deeper\nif __name__ == '__main__':\n    import tkinter, tool",
        "me/enemies/bat.py": "from . import wings",
        "me/data/story.json": '{"pages": [{"picture": "faces/elder.png"}]}',
        "me/extra/token.json": '{"frames": []}',
        "me/level2.yaml": "entities: [{sprite: tree.png}]",
    }
    reached = """
        deeper.py enemies/__init__.py enemies/wings.py level10.yaml tree.png art/a.png art/boss/b.png fox.png wolf.png
        sounds/hit.wav step01.wav faces/elder.png packs/one.txt extra/any.bin tables/loot.csv
        one.wav two.wav three.wav
    """
    unrelated = """
        plan.txt manual.txt log.txt tool.py score passwords.txt photo.png 20240102.png Documents/tax.png other.yaml
        game.log test_game.py .env art/.old.png art/tests/shot.png art/venv/pyvenv.cfg art/venv/logo.png
        art/a.psd story.json extra/make_art.py
        art/web/tumble-export.json art/web/icon.png extra/secrets.json extra/build.zip packs/readme.md sounds/hit.txt
    """
    folder(texts, " ".join(["words", *(f"me/{name}" for name in (reached + unrelated).split())]))
    assert taken("me/level.yaml") == {*texts, "words", *(f"me/{name}" for name in reached.split())}
    assert "Leaving out me/20240102.png, me/photo.png, which game.py:14 might name" in taken.said
    assert "me/extra/secrets.json, which game.py:19 might name: by its name, it holds a secret" in taken.said


def test_a_python_program_brings_what_it_opens_as_it_starts_and_does_not_run_to_its_end(folder, taken):
    program = """
        import sys, importlib
        from pathlib import Path
        import tumble
        from tumble.window.play import play
        sys.path.insert(0, str(Path(__file__).parent / "lib"))
        import tools

        def enemy(name):
            return importlib.import_module(f"enemies.{name}")

        if __name__ == "__main__":
            open("txt.sdrow"[::-1]).close()
            try:
                play(tumble.load("LEVELS/FIRST.YAML".lower().replace("first", "one")))
            finally:
                Path("best.txt").write_text("0")
    """
    texts = {"main.py": program, "levels/one.yaml": "title: Moth\nentities: [{sprite: ../moth.png}]"}
    reached = "lib/tools.py enemies/bat.py enemies/rat.py words.txt moth.png"
    home = folder(texts, f"{reached} enemies/test_bat.py lib/spare.py levels/two.yaml")
    before = sorted(home.rglob("*"))
    assert taken("main.py") == {*texts, *reached.split()}
    assert "Exported Moth" in taken.said
    assert sorted(home.rglob("*")) == before


def test_a_link_is_copied_where_the_game_names_it_and_not_where_a_wildcard_meets_it(folder, taken):
    texts = {
        "game/level.yaml": "entities: [{sprite: art/hero.png}]\nvars: {tune: 'music/{name}.wav'}",
    }
    home = folder(texts, "library/hero.png library/spare.png game/music/a.wav private/memo.wav")
    try:
        (home / "game/art").symlink_to(home / "library")
    except OSError:
        pytest.skip("this account cannot make links")
    (home / "game/music/memo.wav").symlink_to(home / "private/memo.wav")
    (home / "game/music/all").symlink_to(home / "private")
    (home / "game/music/loop").symlink_to(home / "game")
    assert taken("game/level.yaml") == {"level.yaml", "art/hero.png", "music/a.wav"}
    assert not Path("../out/art").is_symlink()
    assert "music/memo.wav, which level.yaml:2 might name: it is behind a link that leads out" in taken.said


def test_include_adds_files_and_a_private_one_only_by_its_own_name(folder, taken, export):
    folder(
        {"level.yaml": "vars: {a: .env}"}, "README.md .env docs/a.txt docs/.b docs/secrets.txt docs/deep/c.txt x.txt"
    )
    assert taken("level.yaml", "--include=*.md", "--include=docs") == {
        "level.yaml", "README.md", "docs/a.txt", "docs/deep/c.txt",
    }  # fmt: skip
    assert "Leaving out .env, which level.yaml:1 might name: it is a dot-file" in taken.said
    assert taken("level.yaml", "--include=.env") == {"level.yaml", ".env"}
    assert "--include *.ogg fits no file" in export("level.yaml", "--include=*.ogg").output


def test_a_game_in_a_hidden_folder_is_whole_and_an_earlier_export_in_it_is_not_taken_again(folder, export):
    code = "from pathlib import Path\nART = list(Path(__file__).parent.rglob('*.png'))" + SYSTEM
    home = folder({".games/a/level.yaml": "systems: a.py", ".games/a/a.py": code}, ".games/a/art/a.png")
    for _ in range(2):
        assert "Taking 3 files" in export(".games/a/level.yaml", out=".games/a/build").output
    assert len(list(home.rglob("a.png"))) == 2
