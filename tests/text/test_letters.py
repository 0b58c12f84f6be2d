"""Letters are drawn where they were measured, from whichever font has them."""

import pytest
from click.testing import CliRunner
from PIL import ImageFont

from tumble import Text
from tumble.cli import main
from tumble.visuals.text import text_box

STAGE = "size: [400, 200]\nbackground: black\n"


@pytest.mark.parametrize("zoom", [0.7, 1, 2.3])
@pytest.mark.parametrize("place", ["align: left}", "align: center}", "align: right}", "align: right}, anchor: center"])
def test_the_picture_fits_the_box(place, zoom, make, screenshot):
    text = f"{{font: blocks.ttf, size: 9, text: ab1abab1ba, {place}"
    label = f"{{name: label, position: [85, 20], hitbox: true, text: {text}}}"
    world = make(f"{STAGE}camera: {{zoom: {zoom}}}\nentities: [{label}]")
    middle, half = world.center("label").x, 6.5 * 9 / 2
    left, right = (world.view.to_window(middle + side, 0)[0] for side in (-half, half))
    assert screenshot(world).getbbox()[::2] == pytest.approx((left, right), abs=1.6)


def test_a_font_s_tables_are_read_as_freetype_reads_them(make, tmp_path):
    font = ImageFont.load_default(1000).font_variant(layout_engine=ImageFont.Layout.BASIC)
    (tmp_path / "own.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    level = make("font: own.ttf").level
    for letter in map(chr, range(32, 127)):
        assert text_box(Text(letter, 1000), level.font)[2] == pytest.approx(font.getlength(letter), abs=1)


def test_a_letter_that_the_font_lacks_comes_from_another_and_keeps_to_its_room(install_font, make, screenshot):
    install_font("Another.ttf", {"b": 100})
    install_font("Wide.ttf", {"\u6f22": 2000, "a": 100})
    world = make(f"{STAGE}font: blocks.ttf\nentities: [{{text: {{text: a\u6f22, size: 100}}}}]")
    picture = screenshot(world).convert("L")
    assert picture.getbbox()[::2] == pytest.approx((0, 150), abs=2)
    assert picture.crop((2, 35, 48, 95)).getextrema()[0] > 240 < picture.crop((53, 35, 147, 95)).getextrema()[0]


def test_check_warns_of_each_letter_that_no_font_has(install_font, level_file, write_font, monkeypatch, tmp_path):
    install_font("Some.ttf", {"\u044f": 500})
    write_font("own.ttf", {"\u4e00": 1000})
    level_file('prefabs: {sign: {text: "\\u4e01"}}', "shared.yaml")
    level_file("""
        include: shared.yaml
        title: \u4e02
        menu: {subtitle: \u4e03}
        vars: {shown: \u4e04, \u540d: \u4e0f}
        settings: {hard: {default: true, label: \u4e05}}
        entities:
          - {name: \u4e0e, text: "\u044f {shown} \u4e06"}  # \u4e0d
          - {text: {text: \u4e00\ufe0f, font: own.ttf}}
        rules:
          - when: start
            do:
              - change: {\u4e0e: {text: \u4e07}}
              - spawn: {text: \u4e08}
              - set: {shown: \u4e09}
    """)
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["check", "level.yaml"])
    *warnings, verdict = result.output.splitlines()
    assert (result.exit_code, verdict) == (0, "level.yaml: ok")
    places = [*(f"level.yaml:{line}:" for line in (2, 3, 4, 5, 7, 12, 13, 14)), "shared.yaml:1:"]
    for warning, place, code in zip(warnings, places, [*range(0x4E02, 0x4E0A), 0x4E01], strict=True):
        assert warning.startswith(place) and f"has '{chr(code)}' (U+{code:X}), so" in warning
