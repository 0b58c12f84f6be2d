"""Builds a site of all the bundled games, which share one copy of the engine: `python -m tools.site OUT`."""

import html
import sys
from pathlib import Path

from PIL import ImageOps

from tools.gallery import SHEET, take
from tumble.core.errors import TumbleError
from tumble.export.game import gather
from tumble.export.licences import FILE_NAME as LICENCES
from tumble.export.output import output, size_of
from tumble.export.web import write_page, write_runtime
from tumble.levels import bundled

THUMBNAIL = (600, 400)
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Games made with Tumble</title>
<link rel="icon" href="data:,">
<style>
body {{ max-width: 1100px; margin: auto; padding: 20px; background: #111320; color: #9ca4be; font: 17px system-ui; }}
h1, a {{ color: #f0f2fa; }}
main {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 18px; margin: 24px 0; }}
main a {{ padding: 8px; border-radius: 12px; background: #1d2138; font-weight: bold; text-decoration: none; }}
main a:hover, main a:focus {{ background: #ffc44d; color: #111320; }}
img {{ display: block; width: 100%; aspect-ratio: 3 / 2; margin-bottom: 8px; border-radius: 7px; object-fit: cover; }}
</style>
<h1>Games made with Tumble</h1>
<p>Each is a YAML file and perhaps a little Python, running in your browser as it does on a desktop.</p>
<main>
{cards}
</main>
<a href="{licences}">Licences</a>
</html>
"""


def build(folder: Path) -> None:
    shared, cards = write_runtime(folder), []
    poses = {name: options for row in SHEET for name, options in row.items()}
    for name in {**poses, **bundled()}:
        game, picture = gather(bundled()[name], "web"), folder / name / "picture.png"
        (folder / name).mkdir()
        write_page(game, folder / name, shared)
        ImageOps.contain(take(name, poses.get(name, "--ticks 60"), picture), THUMBNAIL).save(picture)
        # Some hosts do not look for a folder's index.html.
        link = f'<a href="{name}/index.html"><img src="{name}/{picture.name}" alt="">{html.escape(game.title)}</a>'
        cards.append(link)
    (folder / "index.html").write_text(PAGE.format(cards="\n".join(cards), licences=LICENCES), "utf-8")


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        sys.exit(f"{__doc__}\nOUT is a folder or a .zip.")
    out = Path(arguments[0])
    try:
        with output(out) as folder:
            build(folder)
    except TumbleError as error:
        sys.exit(str(error))
    print(f"{out}: {len(bundled())} games, {size_of(out) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
