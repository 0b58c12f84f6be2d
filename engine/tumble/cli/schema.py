"""`tumble schema`."""

import json

import click

from tumble.levels.reader import read_code
from tumble.levels.schema import level_schema


@click.command("schema")
@click.argument("level", required=False)
def command(level: str | None) -> None:
    """Print the JSON Schema of a level, for completion and hints in an editor.

    With LEVEL, it has that game's own components, deeds and events too.
    """
    click.echo(json.dumps(level_schema(read_code(level) if level else None), indent=1))
