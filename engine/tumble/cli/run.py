"""`tumble run`."""

import json
from typing import Any

import click

from tumble.core.basics import Position, Velocity
from tumble.core.entity import Entity
from tumble.core.variable import show
from tumble.levels import load
from tumble.levels.report import listing

MOST_LISTED = 50


def _entity(entity: Entity) -> dict[str, Any]:
    state: dict[str, Any] = {"id": entity.id, "name": entity.name, "tags": sorted(entity.tags)}
    for key, cls in (("position", Position), ("velocity", Velocity)):
        state[key] = list(entity[cls]) if cls in entity else None
    return state


def _line(entity: dict[str, Any]) -> str:
    words = [f"{entity['id']:>5}", entity["name"], entity["tags"] and f"[{', '.join(entity['tags'])}]"]
    for label, key in (("at", "position"), ("moving", "velocity")):
        if entity[key] and (label == "at" or any(entity[key])):
            words.append(f"{label} ({', '.join(show(round(part, 3)) for part in entity[key])})")
    return " ".join(filter(None, words))


@click.command("run")
@click.argument("level")
@click.option("--ticks", type=click.IntRange(min=0), default=60, show_default=True, help="How many to run.")
@click.option("--seed", type=int, default=0, show_default=True, help="For the random numbers.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every entity.")
def command(level: str, ticks: int, seed: int, as_json: bool) -> None:
    """Run LEVEL with no window and no input, and print the end state."""
    world = load(level, seed)
    world.step(ticks)
    state = {"tick": world.tick, "digest": world.digest()}
    values = {"vars": dict(world.vars), "settings": dict(world.settings)}
    entities = world.entities()
    if as_json:
        if dialogue := world.dialogue:
            values["dialogue"] = {"speaker": dialogue.speaker, "text": dialogue.text, "choices": dialogue.choices}
        click.echo(json.dumps(state | values | {"entities": list(map(_entity, entities))}, default=repr))
        return
    for key, value in state.items():
        click.echo(f"{key}: {value}")
    for key, named in values.items():
        click.echo(f"{key}: {listing(named) or 'none'}")
    if world.dialogue:
        click.echo(f"dialogue: {world.dialogue}, which play stands still for")
    click.echo(f"entities: {len(entities)}")
    # Named ones first, so that a map's cells do not crowd out the player.
    for entity in sorted(entities, key=lambda entity: entity.name is None)[:MOST_LISTED]:
        click.echo(_line(_entity(entity)))
    if len(entities) > MOST_LISTED:
        click.echo(f"and {len(entities) - MOST_LISTED:,} more, which --json lists")
