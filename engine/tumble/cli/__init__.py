"""The `tumble` command. Each subcommand is the `command` of a module here, imported only when it is run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "play": "Play a level in a window, or pick one of the bundled games.",
    "new": "Make a small game with a test, to start from.",
    "check": "Report every fault in levels.",
    "run": "Run a level with no window and print the end state.",
    "shot": "Save a picture or a GIF of a level.",
    "replay": "Check, watch or export a recorded run.",
    "solve": "Search for input that wins a level.",
    "export": "Make a web page or a program of a game, for players.",
    "schema": "Print the JSON Schema of levels, for editors.",
}
"""Summed up here, so that `tumble --help` imports none of them."""


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A pipe on Windows has an encoding such as cp1252, which lacks most of what a level or a path may hold.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"tumble.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from tumble.core.errors import unknown

            is_level = args[0].endswith((".yaml", ".yml", ".py"))
            ctx.fail(f"try `tumble play {args[0]}`." if is_level else unknown("command", args[0], COMMANDS))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            from tumble.levels.report import describe

            click.echo(describe(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tumble")
def main() -> None:
    """Write 2D games in YAML, play them in a window, and test them with no display.

    LEVEL is the path of a level's file or of a game in Python, or the name of a bundled game.
    """
