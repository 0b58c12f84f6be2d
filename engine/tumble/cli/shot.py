"""`tumble shot`."""

import math
from collections.abc import Callable
from pathlib import Path

import click


@click.command("shot")
@click.argument("level")
@click.option("--ticks", type=click.IntRange(0), help="How long to play.  [default: 0, or 3 seconds for a GIF]")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="A .png or .gif.")
@click.option("--seed", default=0, help="For the random numbers.")
@click.option("--hold", multiple=True, metavar="ACTION", help="An action or key to hold down throughout.")
@click.option("--skip", default=0, type=click.IntRange(0), help="Ticks to play first, which a GIF leaves out.")
@click.option("--scale", default=1.0, type=click.FloatRange(0.01, 16), help="Draws it larger or smaller.")
@click.option(
    "--replay", type=click.Path(path_type=Path), help="Takes the input and seed from it, and plays to its end."
)
@click.option("--title", is_flag=True, help="Shows the title screen, in a PNG.")
def command(
    level: str,
    ticks: int | None,
    output: Path,
    seed: int,
    hold: tuple[str, ...],
    skip: int,
    scale: float,
    replay: Path | None,
    title: bool,
) -> None:
    """Save a picture of a level, or a GIF of it playing."""
    if output.suffix.lower() not in (".png", ".gif"):
        raise click.BadParameter("the name must end in .png or .gif", param_hint="--output")
    if title and output.suffix.lower() != ".png":
        raise click.UsageError("the title screen stands still, so --title takes a .png")
    if math.isnan(scale):
        raise click.BadParameter("it must be a number", param_hint="--scale")
    if replay and (hold or seed):
        raise click.UsageError("a replay has its own input and seed, so leave out --hold and --seed")

    from tumble.levels import load
    from tumble.window.shot import film, save, screenshot

    step: Callable[[int], object]
    if replay:
        from tumble.testing.player import Player
        from tumble.testing.replay import Replay

        player = Player(Replay.read(replay), level)
        world, step, left = player.world, player.step, max(0, player.replay.ticks - skip)
        ticks = left if ticks is None else min(ticks, left)
    else:
        world = load(level, seed)
        step = world.step
    for action in hold:
        world.press(action)
    step(skip)

    if output.suffix.lower() == ".png":
        step(ticks or 0)
        save(screenshot(world, scale, title=title), output)
    else:
        film(world, step, 3 * world.tick_rate if ticks is None else ticks, output, scale)
