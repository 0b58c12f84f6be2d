"""Builds a game for the web: static files that work from any folder of any host."""

import base64
import html
import io
import json
import shutil
from pathlib import Path, PurePosixPath
from string import Template

from tumble.export.game import Game
from tumble.export.icon import icon_image
from tumble.export.licences import FILE_NAME as LICENCES
from tumble.export.web_archive import write_archive
from tumble.export.web_media import for_the_browser
from tumble.export.web_runtime import LIBRARY, PAGE, runtime

_ICON_SIDE = 64


def export_web(game: Game, folder: Path, seed: int | None = None) -> None:
    """Fills an empty folder. With no `seed`, each visit has a new one."""
    write_page(game, folder, write_runtime(folder), seed)


def write_runtime(folder: Path) -> Path:
    """Writes what games can share, and returns the folder that it is in."""
    built = runtime()
    shutil.copytree(built, folder / built.name)
    (folder / built.name / LICENCES).rename(folder / LICENCES)
    return folder / built.name


def write_page(game: Game, folder: Path, shared: Path, seed: int | None = None) -> None:
    """`shared` is from `write_runtime`, in this folder or in one above it."""
    root = PurePosixPath("/game")
    files = for_the_browser({str(root / file.as_posix()): game.root / file for file in game.files})
    upward = "../" * len(folder.relative_to(shared.parent).parts)

    def download(archive: Path) -> dict[str, str | int]:
        url = f"{upward}{shared.name}/{archive.name}" if archive.parent == shared else archive.name
        return {"url": url, "size": archive.stat().st_size}

    config = {
        "interpreter": download(next(shared.glob("python-*.bin"))),
        "libraries": download(next(shared.glob("libraries-*.bin"))),
        "game": download(write_archive(folder, "game", files)),
        "library": f"/{LIBRARY}",
        "start": str(root / game.start.as_posix()),
        "id": game.id if game.has_id else "",
        "seed": None if seed is None else str(seed),  # JavaScript would round a large number.
    }
    icon_image(game, _ICON_SIDE).save(icon := io.BytesIO(), "PNG")
    page = Template((PAGE / "index.html").read_text("utf-8")).substitute(
        title=html.escape(game.title),
        icon=f"data:image/png;base64,{base64.b64encode(icon.getvalue()).decode()}",
        style=(PAGE / "page.css").read_text("utf-8"),
        config=json.dumps(config).replace("<", "\\u003c"),
        main=f"{upward}{shared.name}/main.js",
    )
    (folder / "index.html").write_text(page, "utf-8")
