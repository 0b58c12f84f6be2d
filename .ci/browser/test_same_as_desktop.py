"""The browser gives the desktop's digests and pictures."""

import base64
import random
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import zstandard
from PIL import Image, ImageFilter

import tumble
from tumble.export import web_modules
from tumble.levels import bundled
from tumble.render.scene import Scene, projection_for
from tumble.testing import Player, Recorder, Replay
from tumble.window.shot import screenshot

ROOT = Path(__file__).parents[2]
RELEASED = {path.stem: path for path in sorted((ROOT / "tests/released/replays").glob("*.replay"))}
EXAMPLES = ("interface/shop", "looks/glade", "looks/sight", "rooms/village", "sequences/village")
LEVELS = bundled() | {name.replace("/", "-"): ROOT / "docs/examples" / f"{name}.yaml" for name in EXAMPLES}
STAND_STILL = "app.overlays.clear(); app.time_scale = 0"


def random_run(level, path):
    world, chance = tumble.load(level, seed=1), random.Random(1)
    with Recorder(world, path):
        for _ in range(100):
            world.send(("key", chance.choice(["left", "right", "up", "down", "space", "enter"]), chance.random() < 0.6))
            world.send(("click", *(chance.uniform(0, side) for side in world.view.window_size)))
            world.step(6)
    return path


def assert_same_picture(tab, world, scale=1):
    """Letters are drawn by another library, so a stroke may fall a pixel away. Nothing else may differ."""
    tab.frames()
    ours, wanted = tab.picture(), screenshot(world, scale)
    tab.keep(wanted, "-desktop")
    assert ours.shape[1::-1] == wanted.size
    darkest, lightest = (
        np.asarray(wanted.filter(way(3)), int) for way in (ImageFilter.MinFilter, ImageFilter.MaxFilter)
    )
    assert ((ours < darkest - 80) | (ours > lightest + 80)).any(axis=2).mean() < 0.0005
    unlike = (abs(ours - np.asarray(wanted)) > 8).any(axis=2)
    assert (unlike & ~lettered(world, wanted.size)).mean() < 0.0005
    return unlike


def lettered(world, size):
    """The pixels that a letter's quad covers."""
    scene, mask = Scene(), np.zeros(size[::-1], bool)
    quads = scene.quads(world, projection_for(world, size))
    for quad in quads[quads["page"] > 0]:
        files = (r for r in scene.art.atlas.blank if r.page == quad["page"])
        if not any(0 <= int(quad["u"]) - r.u < r.width and 0 <= int(quad["v"]) - r.v < r.height for r in files):
            left, top, width, height = (round(quad[name].item()) for name in ("x", "y", "width", "height"))
            mask[max(0, top - 2) : max(0, top + height + 2), max(0, left - 2) : max(0, left + width + 2)] = True
    return mask


@pytest.mark.parametrize("name", sorted({*RELEASED, *LEVELS}))
def test_replay(name, site, new_tab, tmp_path):
    replay = RELEASED.get(name) or random_run(LEVELS[name], tmp_path / "run.replay")
    player = Player(Replay.read(replay))
    level, ticks = player.world.first_level.path, min(400, player.last_tick // 2)
    world = player.step(ticks)
    tab = new_tab(world.view.window_size).open(site.add(level))
    digest = tab.python(f"""
        from pathlib import Path
        from tumble.testing import Player, Replay
        {STAND_STILL}
        Path("/run.replay").write_text({replay.read_text("utf-8")!r})
        player = Player(Replay.read("/run.replay"), {level.name!r})
        app.world = player.step({ticks})
        app.world.digest()
    """)
    assert digest == world.digest()
    assert_same_picture(tab, world)
    player.verify()
    assert tab.python("player.verify(); app.world.digest()") == world.digest()


def test_a_dense_screen_gets_every_pixel(site, new_tab):
    world = tumble.load("pong", seed=1)
    tab = new_tab((450, 300), device_scale_factor=3).open(site.add("pong"))
    tab.python(f"import tumble; {STAND_STILL}; app.world = tumble.load('pong.yaml', seed=1)")
    assert_same_picture(tab, world, scale=1.5)


def test_lights_polygons_and_marks(site, new_tab):
    level = ROOT / "docs/examples/looks/sight.yaml"
    (world := tumble.load(level, seed=1)).step(30)
    tab = new_tab((480, 288)).open(site.add(level))
    again = f"import tumble; {STAND_STILL}; app.world = tumble.load('sight.yaml', seed=1); app.world.step(30)"
    assert tab.python(f"{again}; app.world.digest()") == world.digest()
    assert not assert_same_picture(tab, world)[50:].any()


def test_files_that_only_python_names(site, new_tab, write, helpers, tmp_path):
    art = tmp_path / "art"
    art.mkdir()
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (24, 40, 4), np.uint8))
    turned = Image.Exif()
    turned[274] = 6
    noise.save(art / "faint.png")
    noise.save(art / "turned.png", exif=turned)
    noise.save(art / "exact.webp", lossless=True)
    noise.convert("RGB").save(art / "plain.bmp")
    noise.convert("RGB").quantize().save(art / "indexed.png", transparency=3)
    noise.convert("RGB").save(art / "still.gif")
    Image.linear_gradient("L").resize((40, 24)).convert("RGB").save(art / "Zoë's photo.jpg")
    Image.fromarray(np.arange(960, dtype=np.uint16).reshape(24, 40) * 68).save(art / "deep.png")
    sheet = helpers("visuals")["Aseprite"]()
    (art / "hero.aseprite").write_bytes(sheet.file((40, 24), [sheet.layer(), sheet.cel(0, np.array(noise))]))
    (tmp_path / "serif.ttf").write_bytes(Path(find_font("DejaVuSerif.ttf")).read_bytes())
    write(
        """
        from pathlib import Path
        from tumble import Sprite, Text, system

        @system
        def show(world):
            if world.age == 1:
                for number, file in enumerate(sorted((Path(__file__).parent / "art").iterdir())):
                    world.spawn(Sprite(image=f"art/{file.name}"), position=(44 * number, 0))
                world.spawn(Text("Serif Wg 日", size=40, font="serif.ttf", bold=True), position=(10, 60))
                world.vars["name"] = "".join(map(chr, (0x416, 0x3A9, 0xDF, 0x5D0, 0x2603, 0x1EBF)))
        """,
        "game.py",
    )
    level = write("""
        {size: [400, 200], background: teal, systems: game.py, vars: {name: ""},
         entities: [{position: [10, 130], text: {text: "{name}", size: 40, outline: black}}]}
    """)
    (world := tumble.load(level, seed=1)).step(3)
    tab = new_tab((400, 200)).open(site.add(level))
    again = f"import tumble; {STAND_STILL}; app.world = tumble.load('level.yaml', seed=1); app.world.step(3)"
    assert tab.python(f"{again}; app.world.digest()") == world.digest()
    assert not assert_same_picture(tab, world)[:50].any()
    assert tab.page.is_hidden("#notice")


def find_font(name):
    return next(Path("/usr/share/fonts").rglob(name))


def test_a_map_with_a_colour_key_and_zstd(site, new_tab, write, tmp_path):
    tiles = Image.new("RGB", (32, 32), "magenta")
    tiles.paste("orange", (8, 8, 24, 24))
    tiles.save(tmp_path / "tiles.png")
    cells = base64.b64encode(zstandard.compress(np.array([1, 0, 0, 1], "<u4").tobytes())).decode()
    write(
        f"""<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1">
        <image source="tiles.png" trans="ff00ff" width="32" height="32"/></tileset>
        <layer name="a" width="2" height="2"><data encoding="base64" compression="zstd">{cells}</data></layer></map>""",
        "map.tmx",
    )
    level = write("{size: [64, 64], background: navy, map: map.tmx}")
    tab = new_tab((64, 64)).open(site.add(level))
    assert not assert_same_picture(tab, tumble.load(level)).any()
    assert tab.picture()[[2, 16], [2, 16]].tolist() == [[0, 0, 128], [255, 165, 0]]


def test_what_export_lets_a_game_import_is_there(play):
    package = Path(tumble.__file__).parent
    ours = (".".join(file.relative_to(package.parent).with_suffix("").parts) for file in package.rglob("*.py"))
    names = {*sys.stdlib_module_names, *ours, "esper", "yaml", "pydantic", "platformdirs"} - {"antigravity", "this"}
    names |= {
        f"numpy.{part}" for part in ("fft", "lib.stride_tricks", "linalg", "ma", "polynomial", "random", "typing")
    }
    allowed = sorted(name for name in names if web_modules.can_import(name) and "__" not in name and name[0] != "_")
    missing = play("{}").python(f"""
        import importlib, warnings
        warnings.simplefilter("ignore")
        missing = []
        for name in {allowed}:
            try:
                importlib.import_module(name)
            except Exception as error:
                missing.append(f"{{name}}: {{error}}")
        missing
    """)
    assert len(allowed) > 300 and not missing, "\n".join(missing)


def test_the_kernels_own_tests_pass(site, play, tmp_path):
    for name in ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments"):
        folder = find_spec(name).submodule_search_locations[0]
        shutil.copytree(folder, tmp_path / "tools" / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(find_spec("py").origin, tmp_path / "tools")
    for name in ("test_signatures.py", "test_same_everywhere.py"):
        shutil.copy(ROOT / "tests/kernels" / name, tmp_path / "tools")
    shutil.make_archive(site.folder / "tools", "zip", tmp_path / "tools")
    shutil.rmtree(tmp_path / "tools")
    tab = play("{}")
    tab.page.evaluate("""async () => {
        const zip = await (await fetch("/tools.zip")).arrayBuffer();
        tumble.pyodide.unpackArchive(zip, "zip", { extractDir: "/tools" });
    }""")
    status, said = tab.python("""
        import contextlib, io, sys
        sys.path.append("/tools")
        import pytest
        with contextlib.redirect_stdout(io.StringIO()) as said:
            options = "-q --capture=sys -p no:faulthandler -p no:cacheprovider"
            status = pytest.main([*options.split(), "/tools/test_signatures.py", "/tools/test_same_everywhere.py"])
        int(status), said.getvalue()
    """)
    assert status == 0, said
