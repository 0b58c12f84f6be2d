"""The software renderer's programs must draw what a graphics card's single one does."""

import random

import numpy as np
import pytest
from PIL import Image

from tumble.core.values import WHITE
from tumble.render import batches, quads
from tumble.render.atlas import Atlas
from tumble.render.batches import BATCH, EVERYTHING, LARGE, SHAPED, SHARP, SMOOTH
from tumble.render.quads import QUAD, Region
from tumble.window import shot


def joined(made):
    return np.frombuffer(bytearray().join(made), QUAD)


def split(made, specialise=True):
    out = np.empty(len(made), BATCH)
    return out[: batches.split(joined(made), specialise, out)].tolist()


def dot(x=0, page=1):
    return quads.picture((x, 0, 8, 8), Region(0, 0, 8, 8, page))


BOX = quads.shape((0, 0, 8, 8), WHITE)


def test_a_heavy_run_gets_a_program_of_its_own():
    made = [quads.shape((0, 0, 500, 500), WHITE), *[dot()] * 200, *[dot(0.5)] * 200]
    assert split(made) == [(0, SHAPED | LARGE, 0), (1, SHARP, 1), (201, SMOOTH, 1)]


def test_quads_that_alternate_are_one_call():
    assert split([BOX, dot()] * 500) == [(0, SHAPED | SHARP, 1)]


def test_a_graphics_card_gets_a_call_for_each_change_of_page():
    made = [BOX, *[dot()] * 200, BOX, dot(page=2), BOX, dot()]
    assert split(made, False) == [(0, EVERYTHING, 1), (202, EVERYTHING, 2), (204, EVERYTHING, 1)]


@pytest.fixture
def paint(screenshot, monkeypatch):
    window, _, painter = shot.studio()

    def paint(made, atlas, specialise):
        monkeypatch.setattr(painter, "specialise", specialise)
        window.switch_to()
        painter.off_screen((130, 100))
        painter.begin((7, 3, 120, 90), (30, 60, 90, 255))
        painter.draw(made, atlas)
        return np.asarray(painter.read()).astype(int)

    yield paint
    # The painter has dropped the pages of the screenshots' atlas.
    shot.studio()[1].__init__()


@pytest.mark.parametrize("side", [8, 70])
@pytest.mark.parametrize("sort", ["shape", "hard", "smooth", "on_texels", "flashing"])
def test_every_program_draws_the_same_picture(paint, sort, side):
    chance, atlas, made = random.Random(1), Atlas(), []
    region = atlas.add(np.frombuffer(bytearray(chance.randbytes(4 * side * side)), np.uint8).reshape(side, side, 4))
    for _ in range(120):
        # Some hang over each edge of the screen.
        x, y = (chance.randint(-side, end) + 0.25 * (sort != "on_texels") for end in (120, 90))
        color, flips = tuple(chance.randbytes(4)), [chance.random() < 0.5 for _ in range(2)]
        if sort == "shape":
            made.append(quads.shape((x, y, side, side - 2), color, WHITE, 1, 2, form=chance.randrange(6)))
        else:
            made.append(quads.picture((x, y, side, side), region, color, sort == "hard", (*flips, False)))
    made = joined(made)
    made["angle"][::3] = 0.6 * (sort != "on_texels")
    made["flash"] = 0x80FF00FF * (sort == "flashing")
    plain = paint(made, atlas, False)
    assert plain.std() > 20
    # A point has none of the margin's cut, which takes a fiftieth from the faintest pixels of a turned edge.
    assert abs(paint(made, atlas, True) - plain).max() <= 6


@pytest.mark.parametrize("look", ["{}", "{flip_y: true}", "{scale: 3}"])
def test_skipping_the_clear_rows_of_a_backdrop_loses_nothing(make, screenshot, tmp_path, look):
    band = Image.new("RGBA", (100, 80))
    band.paste("red", (0, 30, 100, 42))
    band.save(tmp_path / "band.png")
    backdrop, sprite = (
        screenshot(make(f"entities: [{{position: [0, 0], {part}: band.png, look: {look}}}]"))
        for part in ("backdrop", "sprite")
    )
    assert backdrop.getbbox()
    assert backdrop.tobytes() == sprite.tobytes()
