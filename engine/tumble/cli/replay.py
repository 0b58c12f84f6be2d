"""`tumble replay`."""

import math
from pathlib import Path

import click


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--show", is_flag=True, help="Watch it in the window.")
@click.option("--gif", type=click.Path(dir_okay=False, path_type=Path), help="Save it as this .gif.")
@click.option("--scale", default=1.0, type=click.FloatRange(0.01, 16), help="Draws the GIF larger or smaller.")
@click.option("--update", is_flag=True, help="Record the same input again, on the level as it is now.")
@click.option("--level", metavar="LEVEL", help="Play it on this level, and not the one that it names.")
def command(file: Path, show: bool, gif: Path | None, scale: float, update: bool, level: str | None) -> None:
    """Play a recorded run with no window. The exit status is 0 if it ends as recorded."""
    if show + bool(gif) + update > 1:
        raise click.UsageError("give only one of --show, --gif and --update")
    if gif and gif.suffix.lower() != ".gif":
        raise click.BadParameter("the name must end in .gif", param_hint="--gif")
    if math.isnan(scale):
        raise click.BadParameter("it must be a number", param_hint="--scale")

    from tumble.levels.report import listing
    from tumble.testing.overlays import Watching
    from tumble.testing.player import Player, update_replay
    from tumble.testing.replay import Replay
    from tumble.window.play import play
    from tumble.window.shot import film

    replay = Replay.read(file)
    if update:
        world, outcome, notes = update_replay(replay, level), "recorded again", []
    else:
        player = Player(replay, level)
        world = player.world
        if show:
            play(world, [Watching(player)], live=False)
            # The viewer may have quit early, or rewound, so the verdict comes from a run of its own.
            player = Player(replay, level)
        if gif:
            film(world, player.step, replay.ticks, gif, scale)
        player.verify()
        world, outcome, notes = player.world, "as recorded", player.notes()
    click.echo(f"{file}: {world.tick:,} ticks {outcome}, digest {world.digest()}")
    if world.vars:
        click.echo(f"vars: {listing(world.vars)}")
    for note in notes:
        click.echo(note)
