import threading
from random import Random

import numpy as np
import pytest

import tumble
from tumble.physics.components import BOX, CIRCLE, UP
from tumble.physics.tiles import Collider, Tiles, TileType
from tumble.render.scene import Scene
from tumble.testing import check_replay
from tumble.testing.overlays import Recording
from tumble.window.inspector import Inspector, history
from tumble.window.inspector.marks import COLORS, under
from tumble.window.inspector.readout import Line, entity_lines
from tumble.window.play import game

SIZE = (800, 540)
LEVEL = """
    title: Inspected
    size: [800, 540]
    vars: {clicks: 0}
    entities:
      - {name: floor, position: [0, 400], hitbox: [800, 20], solid: true}
      - {name: hero, position: [300, 380], hitbox: [20, 20], shape: lime, gravity: 900, body: true,
         move: {speed: 60, right: right}}
      - {name: ball, position: [400, 100], hitbox: {radius: 10}, velocity: [0, 100]}
      - {name: ramp, position: [500, 360], hitbox: {size: [40, 40], slope: up}, solid: one_way}
    rules: [{when: {click: hero}, do: {add: {clicks: 1}}}]
"""


def inspect(world, *others):
    inspector = Inspector()
    app = game(world, [inspector, *others])
    if app.paused:
        tap(app, "enter")
    return app, inspector


def tap(app, *keys):
    for key in keys:
        app.press(key)
        app.release(key)


def wait(app, frames):
    for _ in range(frames):
        app.update(1 / 60)


def draw(app):
    return app.draw(Scene(), SIZE)[-1]


def click(app, x, y):
    draw(app)
    app.point(x, y)
    tap(app, "mouse_left")


def marks(app, role):
    quads = draw(app)
    color = np.array(COLORS[role], np.uint8).view(np.uint32)[0]
    found = quads[(quads["line"] == color) | ((quads["fill"] == color) & (quads["x"] > 170))]
    return found[["x", "y", "width", "height", "form"]].tolist()


def wander(app, frames, keys):
    """Plays at random, and returns each tick's digest."""
    random, digests = Random(1), {}
    for _ in range(frames):
        if random.random() < 0.1:
            key = random.choice(keys)
            (app.release if key in app.down else app.press)(key)
        if app.world.tick % 7 == 0:
            digests[app.world.tick] = app.world.digest()
        app.step()
    return digests


def test_it_draws_nothing_until_it_is_opened(make):
    app, _ = inspect(make(LEVEL))
    assert not len(draw(app))


def test_hitboxes_are_drawn_by_form_and_role_with_contacts_and_velocities(make):
    app, _ = inspect(make(LEVEL))
    wait(app, 6)
    tap(app, "f2")
    wait(app, 1)
    assert marks(app, "solid") == [(0, 400, 800, 20, BOX)]
    assert marks(app, "body") == [(300, 380, 20, 20, BOX)]
    assert marks(app, "other") == [(400, 110, 20, 20, CIRCLE)]
    assert marks(app, "one-way") == [(500, 360, 40, 40, UP)]
    assert (307, 397, 6, 6, CIRCLE) in marks(app, "contact")
    x, y, length, thickness, _ = marks(app, "velocity")[0]
    assert (x + length / 2, y + thickness / 2) == pytest.approx((410, 130))


def test_each_collider_of_each_tile_in_view_is_drawn_and_can_be_clicked(make):
    world = make("size: [800, 540]")
    cells = np.zeros((500, 500), np.uint16)
    cells[10, 20] = cells[400, 400] = 1
    tile = TileType((Collider(0, 8, 16, 8, UP), Collider(2, -6, 6, 6, CIRCLE)))
    world.spawn(*Tiles(cells, (16, 16), (tile,)).parts(), position=(4, 0), solid=True)
    app, inspector = inspect(world)
    tap(app, "f1")
    assert marks(app, "solid") == [(324, 168, 16, 8, UP), (326, 154, 6, 6, CIRCLE)]
    click(app, 338, 174)
    assert Tiles in inspector.selected
    draw(app)


def test_inspecting_a_tile_shows_its_components_and_changes_nothing(make, monkeypatch):
    monkeypatch.setattr("tumble.levels.maps.symbols.MANY", 0)
    world = make("""
    size: [800, 540]
    prefabs: {rock: {shape: {size: [32, 32], fill: red}, solid: true}}
    map: {legend: {"#": rock}, rows: "..........#.#"}
    """)
    app, inspector = inspect(world)
    tap(app, "f1")
    click(app, 330, 20)
    lines = entity_lines(world, inspector.selected)
    assert Line("position", "[320, 0]", True) in lines and Line("shape", heads=True) in lines
    draw(app)
    assert not world.store.row_of


def test_a_click_selects_and_another_goes_to_what_lies_beneath(make):
    app, inspector = inspect(world := make(LEVEL))
    wait(app, 3)
    tap(app, "f2")
    click(app, 310, 399)
    assert inspector.selected == world["hero"]
    assert {Line("pull", "900"), Line("on_ground", "true"), Line("top of", "floor")} <= {
        *entity_lines(world, world["hero"])
    }
    click(app, 310, 399)
    assert inspector.selected == world["floor"]
    click(app, 310, 200)
    assert inspector.selected is None


def test_clicks_reach_the_game_only_while_it_runs(make):
    app, _ = inspect(world := make(LEVEL))
    for key in ("f2", "f2"):
        tap(app, key)
        click(app, 310, 390)
    wait(app, 2)
    assert world.vars["clicks"] == 1


@pytest.mark.parametrize("name", ["platformer", "pong", "shooter"])
def test_every_entity_can_be_read_and_looking_changes_nothing(name):
    (app, inspector), (other, _) = inspect(tumble.load(name)), inspect(tumble.load(name))
    tap(app, "f1")
    scene = Scene()
    for entity in app.world.entities()[-25:]:
        inspector.selected = entity
        app.draw(scene, SIZE)
        app.step()
        other.step()
    assert app.world.digest() == other.world.digest()


def test_pause_step_and_slow_motion(make):
    app, inspector = inspect(world := make(LEVEL))
    tap(app, "f2", "f4", "f4")
    wait(app, 30)
    assert world.tick == 2
    assert {"move", "physics"} <= inspector.times.keys()
    tap(app, "f5", "f2")
    wait(app, 40)
    assert world.tick == 12
    tap(app, "f1")
    wait(app, 40)
    assert world.tick == 52


def test_it_opens_from_the_pause_screen_that_lists_it(make):
    app, inspector = inspect(make(LEVEL))
    tap(app, "escape", "f1")
    assert (inspector.open, app.paused) == (True, False)


def test_a_level_that_uses_one_of_its_keys_gets_it(make):
    app, inspector = inspect(make("controls: {help: f2}"))
    app.press("f2")
    wait(app, 1)
    assert app.world.held("help")
    assert not inspector.open


def test_holding_back_rewinds_and_play_goes_on_with_the_keys_that_are_down_now(make):
    app, _ = inspect(world := make(LEVEL))
    app.press("right")
    wait(app, 100)
    app.release("right")
    app.press("f3")
    wait(app, 60)
    app.release("f3")
    assert 55 < world.tick < 65
    x = world["hero"].position.x
    assert x == pytest.approx(300 + world.tick)
    tap(app, "f2")
    wait(app, 10)
    assert world["hero"].position.x == x


def test_the_timeline_and_the_buttons_take_clicks(make):
    app, inspector = inspect(world := make(LEVEL))
    wait(app, 400)
    tap(app, "f1")
    draw(app)
    left, top, length, _ = inspector.boxes["timeline"]
    click(app, left + length / 2, top + 10)
    assert world.tick == 100
    click(app, inspector.boxes["f4"][0] + 5, inspector.boxes["f4"][1] + 5)
    assert world.tick == 101


@pytest.mark.parametrize("memory", [history.MEMORY, 1_000_000])
def test_any_tick_of_the_last_ten_seconds_comes_back_exactly_within_the_memory(monkeypatch, memory):
    monkeypatch.setattr(history, "MEMORY", memory)
    app, inspector = inspect(world := tumble.load("shooter"))
    digests, past = wander(app, 800, ["up", "down", "space"]), inspector.history
    assert (past.first, past.last) == (200, 800)
    for tick in Random(2).sample([tick for tick in digests if tick >= 200], 12):
        past.seek(tick)
        assert world.digest() == digests[tick]
        assert past.nbytes <= memory


def test_a_crowd_comes_back_exactly(make):
    world = make("prefabs: {dot: {hitbox: [1, 1]}}\nentities: [{name: first, health: 3, gravity: 9}]")
    world.spawn_many("dot", np.zeros((1500, 2)), (1, 1))
    _, inspector = inspect(world)
    before = world.digest()
    world.step(5)
    world.change(world.spawn("dot"), gravity=5)
    world.change(world["first"], gravity=1)
    inspector.history.seek(0)
    assert world.digest() == before


def test_a_recording_stays_valid_through_rewinds(tmp_path):
    app, _ = inspect(world := tumble.load("shooter"), Recording(tmp_path / "run.replay"))
    for back in (50, 3, 170):
        wander(app, 150, ["up", "down", "space"])
        latest = world.tick
        tap(app, *["f3"] * back, "f4", "f4", "f2")
        assert world.tick == latest - back + 2
    wander(app, 20, ["up"])
    app.close()
    assert check_replay(tmp_path / "run.replay").digest() == world.digest()


def test_a_world_that_is_too_large_or_cannot_be_copied_plays_on_and_says_so(make, monkeypatch):
    world = make(LEVEL)
    world["hero"].add(type("Guard", (), {})()).lock = threading.Lock()
    assert "cannot be copied" in inspect(world)[1].history.failure
    monkeypatch.setattr(history, "MEMORY", 1000)
    app, inspector = inspect(world := make(LEVEL))
    wait(app, 5)
    tap(app, "f3")
    draw(app)
    assert (world.tick, inspector.history.failure) == (5, "the world is too large")


def test_a_world_that_is_slow_to_copy_has_a_history_only_while_it_is_inspected(make, monkeypatch):
    monkeypatch.setattr(history, "MAX_SNAPSHOT_TIME", -1)
    app, inspector = inspect(world := make(LEVEL))
    app.world.step(1300)
    assert inspector.history.nbytes == 0
    tap(app, "f1")
    wait(app, 100)
    inspector.history.seek(0)
    assert world.tick == 1300


def test_it_is_driven_in_a_real_window(desktop, level_file):
    process, window = desktop.launch("-m", "tumble", "play", level_file(LEVEL), title="Inspected")

    def hero_at(color):
        columns = (np.asarray(desktop.picture(window))[390, 250:480, :3] == color[:3]).all(axis=1).nonzero()[0]
        return 250 + columns[0] if len(columns) else None

    desktop.wait_for(lambda: hero_at((0, 255, 0)) == 300, 30)
    desktop.xdotool("keydown", "Right")
    desktop.wait_for(lambda: (hero_at((0, 255, 0)) or 0) > 310, 30)
    desktop.xdotool("keyup", "Right", "keydown", "F3")
    desktop.wait_for(lambda: hero_at(COLORS["body"]) == 300, 30)
    desktop.xdotool("keyup", "F3", "mousemove", "--window", window, 310, 385, "click", 1)
    desktop.wait_for(lambda: hero_at((255, 196, 77)) == 297, 30)
    desktop.xdotool("key", "Escape", "Up", "Return")
    assert process.wait(30) == 0, process.stderr.read()


def test_a_click_takes_what_shows_before_what_does_not(make):
    hidden = "{name: hidden, hitbox: [8, 8], shape: red, look: {visible: false}}, {name: zone, hitbox: [9, 9]}"
    world = make(f"entities: [{hidden}, {{name: seen, shape: red}}]")
    assert [entity.name for entity in under(world, 4, 4)] == ["seen", "zone", "hidden"]


def test_a_thing_on_a_parallax_layer_is_outlined_and_clicked_where_it_is_drawn(make):
    world = make("""
        size: [4000, 540]
        camera: {follow: player, size: [800, 540]}
        entities:
          - {name: player, position: [1400, 0]}
          - {name: cloud, position: [800, 300], hitbox: [40, 20], shape: white, layer: {parallax: 0.5}}
    """)
    app, inspector = inspect(world)
    tap(app, "f1")
    assert marks(app, "other") == [(300, 300, 40, 20, 0)]
    click(app, 320, 310)
    assert inspector.selected == world["cloud"]
