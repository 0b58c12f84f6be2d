"""Towers: the sums that rules cannot do. The rest of the game is in levels/towers."""

from itertools import pairwise

from tumble import Bar, Chase, Entity, Health, Spawner, World, component, deed, event, system

blocked = event("blocked", "Building there would crush a creep, or leave one no way to the keep.")


@component
class Creep:
    pace: float = 60.0


@deed
def build(world: World, what: str, on: Entity, price: int) -> None:
    """Buys a tower in place of a plot or an older tower, unless that would block the creeps."""
    x, y = on.position
    routes = (world.route(walker, "keep", avoid=on) for walker in ["gate", *world.tagged("walker")])
    if world.in_box(x + 1, y + 1, 46, 46, "walker") or None in routes:
        world.emit(blocked, on)
    else:
        on.destroy()
        world.spawn(what, position=(x, y))
        world.vars["gold"] -= price


@deed
def toughen(world: World, who: Entity, times: float) -> None:
    who[Health].points = who[Bar].max = who[Health].points * times


@system
def update_creeps(world: World) -> None:
    chilled = {creep for creep, _ in world.touches("creep", "chill")}
    for creep in world.tagged("creep"):
        creep[Chase].speed = creep[Creep].pace * (0.6 if creep in chilled else 1)
        creep[Bar].value = creep[Health].points


@system
def show_route_and_range(world: World) -> None:
    """The route is the one that creeps would take if the plot under the pointer were built on."""
    route = world.route("gate", "keep", avoid=world.hovered("plot"))
    world.vars["ghost_tint"] = "white" if route else "red"
    for start, end in pairwise([world.center("gate"), *(route or [])]):
        world.draw.line(start, end, "#fff4b0b0", width=3)
    if tower := world.hovered("armed"):
        world.draw.circle(tower, tower[Spawner].within or 0, "#ffffffc0", width=2)


@deed
def record_score(world: World) -> None:
    """Keeps the five best. Of two that tie, the older stays ahead."""
    entry = {"name": world.vars["player"].strip() or "Nobody", "score": world.vars["score"]}
    best = sorted([*world.vars["best"], entry], key=lambda row: -row["score"])[:5]
    world.vars["best"] = best
    world.vars["best_names"] = "\n".join(row["name"] for row in best)
    world.vars["best_scores"] = "\n".join(str(row["score"]) for row in best)
