"""`tumble play`."""

import gc
import logging
import secrets
from contextlib import suppress
from pathlib import Path

import click


def _serve(level: str, seed: int | None) -> None:
    import threading
    import webbrowser
    from tempfile import TemporaryDirectory

    from tumble.export.game import gather
    from tumble.export.web import export_web
    from tumble.export.web_server import ADDRESS, open_server

    game = gather(level, "web")
    with TemporaryDirectory(prefix="tumble-web-") as folder:
        export_web(game, Path(folder), seed)
        with open_server(Path(folder)) as server, suppress(KeyboardInterrupt):
            url = f"http://{ADDRESS}:{server.server_port}/"
            click.echo(f"{game.title} is at {url} until you press Ctrl-C.")
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            server.serve_forever()


@click.command("play")
@click.argument("level", required=False)
@click.option("--seed", type=int, help="For the random numbers.  [default: a new one each time]")
@click.option("--record", type=click.Path(dir_okay=False, path_type=Path), help="Write the run to this replay.")
@click.option("--web", is_flag=True, help="Play its export for the web, in a browser on this machine.")
def command(level: str | None, seed: int | None, record: Path | None, web: bool) -> None:
    """Play a level in a window, or pick one of the bundled games."""
    if web:
        if level is None or record:
            raise click.UsageError("--web takes a level, and cannot record: tumble play LEVEL --web")
        return _serve(level, seed)
    if record and level is None:
        raise click.UsageError("name the level to record: tumble play LEVEL --record FILE")

    from tumble.window.desktop.preload import preloading

    click.get_current_context().call_on_close(gc.enable)
    with preloading():
        from tumble.levels import bundled
        from tumble.levels.programs import is_program, run_program
        from tumble.window.inspector import Inspector
        from tumble.window.overlay import Overlay
        from tumble.window.play import pick, play
        from tumble.window.reload import LiveReload
        from tumble.window.saves import load_saved, players_save
        from tumble.world.launch import Launch

    def tools() -> list[Overlay]:
        return [LiveReload(), Inspector()]

    logging.basicConfig(level=logging.INFO, format="%(name)s: %(message)s")  # shows what a game logs
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if level is None:
        pick(list(bundled().values()), seed, tools)
        return
    own: list[Overlay] = []
    if is_program(level):
        played = run_program(level, Launch(seed, players_save))
        world, own = played.world, [each for each in played.overlays if not each.for_author]
    else:
        world = load_saved(level, seed)
    if record:
        from tumble.testing.overlays import Recording

        # A replay is of one version of a level, so nothing is reloaded.
        play(world, [*own, Inspector(), Recording(record)])
        click.echo(f"Recorded {record}. To watch it: tumble replay {record} --show")
    else:
        play(world, [*own, *tools()])
