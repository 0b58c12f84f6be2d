"""`say` and `ask`, from the simulation to the window."""

import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import tumble
from tumble.cli.run import command as run
from tumble.levels import read_level
from tumble.testing import check_replay, solve, step_until
from tumble.testing.report import report
from tumble.window.app import App
from tumble.window.reload.swap import swap_level

ROOT = Path(__file__).parents[2]
VILLAGE = ROOT / "docs/examples/sequences/village.yaml"
ROOM = """
controls: {jump: space}
vars: {n: 0, presses: 0, name: "{{n}}"}
entities:
  - {name: ball, position: [0, 0], velocity: [60, 0], shape: {size: [640, 480]}}
rules:
  - {when: {press: jump}, do: {add: {presses: 1}}}
  - {when: {press: x}, do: {add: {presses: 1}}}
  - {when: {click: ball}, do: {add: {presses: 1}}}
"""
ASK = "{ask: {text: Which, choices: {A: {set: {n: 1}}, B: {set: {n: 2}}, C: {set: {n: 3}}}}}"


@pytest.fixture
def room(play):
    return lambda do, when="start", more="": play(f"{more}{ROOM}  - {{when: {when}, do: {do}}}\n")


def tap(world, *keys):
    for key in keys:
        world.tap(key)
        world.step()


def test_the_manual_s_example_is_quoted_whole_and_passes():
    test = VILLAGE.with_name("test_village.py")
    assert all(file.read_text("utf-8") in (ROOT / "docs/sequences.md").read_text("utf-8") for file in (VILLAGE, test))
    runpy.run_path(str(test))["test_the_trader_sells_only_what_can_be_paid_for"]()


def test_play_stands_still_apart_from_systems_that_ask_to_run(room):
    world, ran = room("[{say: Hello}, {add: {n: 1}}]"), []
    world.add_system(lambda world: ran.append("usual"))
    world.add_system(tumble.system(while_frozen=True)(lambda world: ran.append("always")))
    tap(world, "x", "x")
    assert (ran, world["ball"].position.x, world.vars["presses"]) == (["always"] * 2, 0, 0)
    world.answer()
    world.step(2)
    assert (world.dialogue, world.vars["n"], world["ball"].position.x) == (None, 1, 1)


@pytest.mark.parametrize("key", ["enter", "space", "jump", "pad2_a", "click"])
def test_a_press_finishes_the_typing_then_goes_on_and_never_reaches_the_game(room, key):
    world, pages = room("{say: [Page one, Page two]}"), []
    while world.dialogue:
        pages.append(world.dialogue.text)
        world.click(50, 50) if key == "click" else (world.release(key), world.press(key))
        world.step()
    world.step()
    assert pages == ["Page one"] * 2 + ["Page two"] * 2
    assert world.vars["presses"] == 0 and not world.held("jump")


@pytest.mark.parametrize("text", ["word " * 200 + "end", "長い文章です。" * 60, "x" * 500])
def test_long_text_runs_on_to_more_pages_and_loses_nothing(room, text):
    world, pages = room(f"{{say: '{text}'}}"), []
    while world.dialogue:
        pages.append(world.dialogue.text)
        world.answer()
        world.step()
    assert len(pages) > 2 and (" " if " " in text else "").join(pages) == text


def test_a_var_s_text_stays_text(room):
    world = room("{say: 'Hi, {name}'}", "{press: h}")
    world.vars["name"] = "{n}"
    tap(world, "h")
    assert world.dialogue.text == "Hi, {n}"


def test_a_choice_may_ask_again_and_then_the_outer_list_goes_on(room):
    inner = "{ask: {text: Sure, choices: {'Yes': [{wait: 0.1}, {set: {n: 5}}], 'No': }}}"
    world = room(f"[{{ask: {{text: Go, choices: {{Stay: [], Go: {inner}}}}}}}, {{add: {{n: 1}}}}]")
    with pytest.raises(KeyError, match="Did you mean 'Stay'"):
        world.answer("stay")
    world.answer("Go")
    world.answer("Yes")
    world.step(10)
    assert world.vars["n"] == 6


@pytest.mark.parametrize(("keys", "n"), [([], 1), (["down"], 2), (["up"], 3), (["pad1_down", "s"], 3)])
def test_keys_and_pads_select_a_choice(room, keys, n):
    app = App(room(ASK))
    app.world.step(30)
    for key in [*keys, "pad1_a"]:
        app.press(key)
        app.release(key)
        app.step()
    assert (app.world.vars["n"], app.world.vars["presses"]) == (n, 0)


def test_only_a_click_on_a_choice_picks_one(room):
    world = room(ASK)
    world.step(30)
    world.click(5, 5)
    world.step()
    left, top, _, _ = world.dialogue.layout.choices(world.dialogue.choices, 0)[1][2]
    world.click(left + 3, top + 3)
    world.step()
    assert (world.vars["n"], world.vars["presses"]) == (3, 0)


def test_a_rule_on_its_way_to_a_dialogue_does_not_start_again(room):
    world = room("[{add: {n: 1}}, {wait: 0.1}, {say: Hello}]", "{press: h}")
    tap(world, *"h" * 20)
    world.answer()
    world.step(20)
    assert (world.vars["n"], world.dialogue) == (1, None)


def test_a_second_dialogue_waits_for_the_whole_of_the_first(room):
    world, pages = room("[{say: One}, {say: Two}]"), []
    world.do({"say": "Three"})
    while world.dialogue:
        pages.append(world.dialogue.text)
        world.answer()
        world.step()
    assert pages == ["One", "Two", "Three"]


def test_reports_make_an_open_dialogue_plain(room):
    world = room(ASK)
    assert "'Which' [A / B / C]" in report(world)
    assert "dialogue: 'Which' [A / B / C]" in CliRunner().invoke(run, [str(world.level.path)]).output
    with pytest.raises(AssertionError, match="A dialogue is waiting"):
        step_until(world, "n==1", limit=5)


def test_the_solver_talks_and_shops_and_its_replay_matches(tmp_path):
    shutil.copy(VILLAGE, tmp_path)
    solve(tmp_path / "village.yaml", ["quest==true", "potions==2"], ticks=200_000, output=tmp_path / "win.replay")
    assert check_replay(tmp_path / "win.replay").vars["gold"] == 5


def test_the_solver_sits_out_a_long_wait(room):
    assert solve(room("[freeze, {wait: 8}, {set: {n: 1}}]"), "n==1", ticks=50_000).tick == 480


def edit(world, old, new):
    path = world.level.path
    path.write_text(path.read_text().replace(old, new))
    swap_level(world, read_level(path))


def test_an_edit_shows_on_the_open_page_and_the_cutscene_goes_on(play):
    world = play(VILLAGE.read_text("utf-8"))
    tap(world, "use")
    for _ in range(2):
        world.answer()
        world.step(400)
    edit(world, "Will you go?", "Dare you?")
    edit(world, "      - wait: 0.5\n", "      - wait: 0.5\n      - shake\n")
    world.step(5)
    assert (world.dialogue.text, world.view.corner[0]) == ("Dare you?", 320)
    world.answer("Yes")
    world.step(200)
    assert (world.vars["quest"], world.view.corner[0], world.dialogue) == (True, 0, None)


def test_an_edit_neither_repeats_an_opening_dialogue_nor_restarts_a_wait(room):
    world = room("[{say: Hello}, {wait: 1}, {add: {n: 1}}]")
    world.answer()
    world.step(41)
    edit(world, "add: {n: 1}", "add: {n: 7}")
    assert step_until(world, "n==7") == 20
    edit(world, "Hello", "Hi")
    world.step(100)
    assert (world.dialogue, world.vars["n"]) == (None, 7)


@pytest.mark.parametrize("size", [(160, 120), (320, 180), (300, 700), (1280, 720)])
def test_the_box_types_out_in_the_game_s_colours_and_stays_in_the_window(play, screenshot, size):
    choices = ", ".join(f"Choice number {n} of a great many: []" for n in range(40))
    world = play(f"""
        size: {list(size)}
        background: black
        dialogue: {{fill: blue, color: red, outline: lime, speed: 20}}
        rules: [{{when: start, do: {{ask: {{speaker: Someone, text: Which of these, choices: {{{choices}}}}}}}}}]
    """)
    inks = []
    for _ in range(3):
        pixels = np.asarray(screenshot(world).convert("RGB")).astype(int)
        inks.append(np.count_nonzero((pixels[..., 0] > 60) & (pixels[..., 1] < 20)))
        world.step(25)
    assert inks[0] < inks[1] < inks[2]
    assert not (pixels[[0, -1]].any() or pixels[:, [0, -1]].any())


def test_after_an_edit_a_finished_sequence_plays_again_only_to_set_the_scene(room):
    world = room("[{wait: 0.1}, {add: {n: 1}}]}\n  - {when: start, do: [{wait: 0.1}, {spawn: {name: boss}}]")
    world.step(10)
    edit(world, "[60, 0]", "[30, 0]")
    world.step(10)
    assert world.vars["n"] == 1 and "boss" in world
