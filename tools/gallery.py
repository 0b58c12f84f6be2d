"""Remakes the pictures in docs/images with `tumble shot` and `tumble replay`: `python -m tools.gallery`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from tumble.cli import replay, shot
from tumble.levels import bundled, load
from tumble.testing import Recorder, hold

DOCS = Path(__file__).parents[1] / "docs"
TUTORIAL = DOCS / "examples" / "tutorial"

PICTURES: dict[str, tuple[str | Path, str]] = {
    "tutorial-new.png": (TUTORIAL / "1-new/level.yaml", "--hold right --ticks 34"),
    "tutorial-enemy.png": (TUTORIAL / "3-enemy/level.yaml", "--hold right --hold jump --ticks 30"),
    "tutorial-dawn.png": (TUTORIAL / "6-dawn/dawn.yaml", "--hold right --hold jump --ticks 34"),
}
"""Each picture's level and options."""

JUMPS, LAST_TICK = (35, 94, 141), 214
"""The ticks on which the fox jumps in the GIF: for two rows of coins, and onto a slime."""

SHEET = [
    {
        "platformer": "--hold right --ticks 82",
        "adventure": "--ticks 150",
        "towers": "--ticks 390",
    },
    {
        "storm": "--hold shield --ticks 420",
        "runner": "--ticks 55",
        "shooter": "--hold fire --ticks 330",
        "asteroids": "--seed 2 --hold fire --hold left --ticks 200",
        "breakout": "--hold serve --ticks 75",
    },
    {
        "flappy": "--hold flap --ticks 50",
        "pong": "--hold up1 --hold down2 --ticks 45",
        "platform_drop": "--ticks 5",
        "twin_rects": "--ticks 50",
        "click_ball": "--ticks 60",
        "click_rect": "--ticks 30",
        "hover_ball": "--ticks 10",
    },
]
"""The contact sheet, row by row: each game and its options."""
CLICKS: dict[str | Path, list[str | tuple[int, int]]] = {
    "towers": [
        *("buy_wall", (360, 216), (360, 264), (360, 312), (456, 312), (456, 408), (456, 456), (456, 264)),
        *("buy_bow", (360, 360), (456, 216), "buy_cannon", (456, 360), "send", (456, 360)),
    ]
}
"""What is clicked first, in a game that is played with the pointer."""
WIDTH, GAP, CAPTION = 1200, 12, 26
PAPER, INK = "#181a26", "#e8ecff"


def take(level: str | Path, options: str, path: Path) -> Image.Image:
    with TemporaryDirectory() as folder:
        words = [str(level), *options.split(), "--output", str(path)]
        if level in CLICKS:
            world, run = load(level), Path(folder, "run.replay")
            with Recorder(world, run):
                for where in CLICKS[level]:
                    world.click(*([where] if isinstance(where, str) else where))
                    world.step(2)
                world.step(10 * world.tick_rate)
            words += ["--replay", str(run)]
        shot.command.main(words, standalone_mode=False)
    with Image.open(path) as image:
        return image.copy()


def film(path: Path) -> None:
    """The platformer as a GIF. It comes from a replay, because `tumble shot` cannot time a jump."""
    with TemporaryDirectory() as folder:
        world, run = load("platformer"), Path(folder, "run.replay")
        with Recorder(world, run), hold(world, "right"):
            for tick in JUMPS:
                world.step(tick - world.tick)
                hold(world, "jump", ticks=20)
            world.step(LAST_TICK - world.tick)
        replay.command.main([str(run), "--gif", str(path), "--scale", str(2 / 3)], standalone_mode=False)


def row(pictures: dict[str, Image.Image]) -> Image.Image:
    """Pictures above their names, at the one height that makes them fill the sheet's width."""
    height = (WIDTH - GAP * (len(pictures) + 1)) / sum(p.width / p.height for p in pictures.values())
    strip = Image.new("RGB", (WIDTH, GAP + round(height) + CAPTION), PAPER)
    pen, font, left = ImageDraw.Draw(strip), ImageFont.load_default(17), float(GAP)
    for name, picture in pictures.items():
        width = height * picture.width / picture.height
        strip.paste(picture.resize((round(width), round(height)), Image.Resampling.BOX), (round(left), GAP))
        pen.text((left + width / 2, GAP + height + 4), name, INK, font, anchor="ma")
        left += width + GAP
    return strip


def contact_sheet() -> Image.Image:
    with TemporaryDirectory() as folder:
        draft = Path(folder, "shot.png")
        rows = [row({name: take(name, options, draft) for name, options in games.items()}) for games in SHEET]
    sheet, top = Image.new("RGB", (WIDTH, sum(strip.height for strip in rows) + GAP // 2), PAPER), 0
    for strip in rows:
        sheet.paste(strip, (0, top))
        top += strip.height
    return sheet


def main(folder: Path = DOCS / "images") -> None:
    if missing := set(bundled()).difference(*SHEET):
        raise SystemExit(f"Add {', '.join(sorted(missing))} to SHEET in {__file__}.")
    for name, (level, options) in PICTURES.items():
        take(level, options, folder / name)
    contact_sheet().save(folder / "gallery.png", optimize=True)
    film(folder / "platformer.gif")
    for name in (*PICTURES, "gallery.png", "platformer.gif"):
        print(f"{folder / name}: {(folder / name).stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
