"""Random scenes, checked against plain geometry that shares no code with the engine.

Set TUMBLE_SCENES to run more of them: 1,500 scenes are about a million body-ticks for each property.
"""

import math
import os
from random import Random

import numpy as np
import pytest

from tumble import Footing, World
from tumble.gameplay.health import hurt
from tumble.world.level import Level

SEEDS = range(int(os.environ.get("TUMBLE_SCENES", "24")))
SLOPES = {"up": "down", "down": "up", "ceiling_up": "ceiling_down", "ceiling_down": "ceiling_up"}
ROOM = 320


def corners(spec):
    """A shape is a convex polygon and a radius: a circle's polygon is its centre."""
    if "radius" in spec:
        return np.array([[spec["radius"]] * 2]), spec["radius"]
    w, h = spec["size"]
    box = [(0, 0), (w, 0), (w, h), (0, h)]
    missing = {"up": 0, "down": 1, "ceiling_up": 2, "ceiling_down": 3}.get(spec.get("slope"))
    return np.array([corner for index, corner in enumerate(box) if index != missing], float), 0


def depths(first, second, offsets):
    """How deep two shapes overlap, by separating axes, for each offset of the first from the second."""
    (a, ra), (b, rb) = corners(first), corners(second)
    a = a[None] + offsets[:, None]
    edges = np.concatenate([np.roll(p, -1, 0) - p for p in (a[0], b)])
    axes = np.broadcast_to(edges[:, ::-1] * (1, -1), (len(a), len(edges), 2))
    if ra or rb:
        axes = np.concatenate([axes, (a[:, :, None] - b[None, None]).reshape(len(a), -1, 2)], 1)
    lengths = np.linalg.norm(axes, axis=2, keepdims=True)
    axes = np.where(lengths > 0, axes / np.maximum(lengths, 1e-300), (1, 0))
    on_a, on_b = axes @ a.transpose(0, 2, 1), axes @ b.T
    return np.minimum(on_a.max(2) - on_b.min(2), on_b.max(2) - on_a.min(2)).min(1) + ra + rb


def random_shape(rng, number, largest, slopes=False):
    kind = rng.random()
    if kind < 0.3:
        return {"radius": number(2, largest / 2)}
    slope = {"slope": rng.choice(list(SLOPES))} if slopes and kind > 0.6 else {}
    return {"size": (number(1, largest), number(1, largest))} | slope


def random_scene(seed, moving_solids=True):
    """A room with walls one pixel thick. Half the scenes lie on a grid, so that things line up exactly."""
    rng = Random(seed)
    number = rng.uniform if seed % 2 else lambda low, high: max(low, 8 * round(rng.uniform(low, high) / 8))
    walls = [(-1, -1, ROOM + 2, 1), (-1, ROOM, ROOM + 2, 1), (-1, -1, 1, ROOM + 2), (ROOM, -1, 1, ROOM + 2)]
    things = [{"position": (x, y), "hitbox": {"size": (w, h)}, "solid": True} for x, y, w, h in walls]

    def place(spec):
        for _ in range(50):
            spot = np.array([number(0, ROOM - 34), number(0, ROOM - 34)], float)
            solids = (t for t in things if t.get("solid"))
            if all(depths(spec, t["hitbox"], (spot - t["position"])[None])[0] <= 0 for t in solids):
                return tuple(spot.tolist())
        return None

    for _ in range(12):
        spot = (number(0, ROOM), number(0, ROOM))
        things.append({"position": spot, "hitbox": random_shape(rng, number, 80, slopes=True), "solid": True})
    for _ in range(rng.choice([0, 3]) if moving_solids else 0):
        spec = random_shape(rng, number, 32, slopes=True)
        path = {"points": [(number(-200, 200), number(-200, 200))], "speed": rng.choice([60, 240, 900])}
        if spot := place(spec):
            things.append({"position": spot, "hitbox": spec, "solid": rng.choice([True, "one_way"]), "path": path})
    for _ in range(12):
        spec, fastest = random_shape(rng, number, 32), rng.choice([100, 1000, 30_000])
        if spot := place(spec):
            body = {"body": rng.choice(["slide", "bounce"]), "gravity": rng.choice([False, 900, {"speed": 300}])}
            velocity = (number(-fastest, fastest), number(-fastest, fastest))
            crate = {"solid": True} if seed % 3 == 0 and moving_solids and rng.random() < 0.4 else {}
            things.append({"position": spot, "hitbox": spec, "velocity": velocity} | body | crate)
    return things, rng


def build(things, rng, origin=(0, 0), rate=None):
    world = World(Level(tick_rate=rate or rng.choice([30, 60, 120])))
    return world, [world.spawn(**thing | {"position": np.add(thing["position"], origin)}) for thing in things]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_body_ever_ends_a_tick_inside_or_beyond_a_static_solid(seed):
    things, rng = random_scene(seed)
    origin = rng.choice([(0, 0), (-1e3, 5e4), (3e6, -1e7)])
    world, entities = build(things, rng, origin)
    bodies = [(thing, entity) for thing, entity in zip(things, entities, strict=True) if "body" in thing]
    trails = []
    for tick in range(60):
        for thing, entity in bodies:
            if thing["body"] == "slide" and rng.random() < 0.3:
                entity.velocity = np.multiply(thing["velocity"], (rng.choice([-1, 1]), tick % 3 - 1))
        world.step()
        trails.append([tuple(entity.position - origin) for _, entity in bodies])
    for (thing, _), trail in zip(bodies, np.array(trails).transpose(1, 0, 2), strict=True):
        assert -1e-6 <= trail.min() <= trail.max() <= ROOM, thing
        for solid in things:
            if solid.get("solid") and "path" not in solid and "body" not in solid:
                assert depths(thing["hitbox"], solid["hitbox"], trail - solid["position"]).max() < 1e-6, thing


@pytest.mark.parametrize("seed", SEEDS)
def test_a_body_only_overlaps_a_moving_solid_when_it_is_told_of_a_squeeze(seed):
    things, rng = random_scene(seed)
    world, entities = build(things, rng)
    pairs = list(zip(things, entities, strict=True))
    movers = [(thing, entity) for thing, entity in pairs if "path" in thing and thing["solid"] is True]
    for _ in range(60 if movers else 0):
        world.step()
        for thing, body in pairs:
            if thing.get("body") == "slide" and not body[Footing].crushed:
                for mover, entity in movers:
                    offset = np.array([tuple(body.position - entity.position)])
                    assert depths(thing["hitbox"], mover["hitbox"], offset)[0] < 1e-6, (thing, world.tick)


@pytest.mark.parametrize("seed", SEEDS)
def test_touches_are_those_that_fine_steps_find(seed):
    rng = Random(seed)
    number = rng.uniform if seed % 2 else lambda low, high: max(low, 8 * round(rng.uniform(low, high) / 8))
    things = []
    for index in range(24):
        fastest, tag = rng.choice([0, 300, 6000]), "ab"[index % 2]
        shape = random_shape(rng, number, rng.choice([8, 40, 300]), slopes=tag == "b")
        velocity = (number(-fastest, fastest), number(-fastest, fastest))
        things.append({"position": (number(0, 200), number(0, 200)), "velocity": velocity, "hitbox": shape, "tag": tag})
    world, entities = build(things, rng, rng.choice([(0, 0), (-7e6, 2e6)]), rate=60)
    world.step()
    found = {(a.id, b.id) for a, b in world.touches("a", "b")}
    assert found == {(a.id, b.id) for b, a in world.touches("b", "a")}
    times = np.linspace(0, 1 / 60, 600)[:, None]
    for a, first in zip(things[::2], entities[::2], strict=True):
        for b, second in zip(things[1::2], entities[1::2], strict=True):
            closing = np.subtract(a["velocity"], b["velocity"])
            deepest = depths(
                a["hitbox"], b["hitbox"], np.subtract(a["position"], b["position"]) + times * closing
            ).max()
            # Between two samples, the shapes can be at most half a step deeper.
            doubt = math.hypot(*closing) * times[1, 0] / 2
            if deepest > 1e-6 or deepest <= -doubt:
                assert ((first.id, second.id) in found) == (deepest > 1e-6), (a, b)


def mirrored(thing):
    spec, (x, y) = thing["hitbox"], thing["position"]
    twin = thing | {"position": (-x - (2 * spec["radius"] if "radius" in spec else spec["size"][0]), y)}
    if "slope" in spec:
        twin["hitbox"] = spec | {"slope": SLOPES[spec["slope"]]}
    if "velocity" in thing:
        twin["velocity"] = (-thing["velocity"][0], thing["velocity"][1])
    if "path" in thing:
        twin["path"] = thing["path"] | {"points": [(-x, y) for x, y in thing["path"]["points"]]}
    return twin


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mirrored_scene_gives_the_mirrored_result(seed):
    things, rng = random_scene(seed)
    things = [thing for thing in things if max(map(abs, thing.get("velocity", (0,)))) <= 1000]
    (world, entities), (mirror, twins) = (build(t, rng, rate=60) for t in (things, list(map(mirrored, things))))
    for _ in range(60):
        world.step(), mirror.step()
        for thing, entity, twin in zip(things, entities, twins, strict=True):
            if "body" in thing:
                want = mirrored(thing | {"position": tuple(entity.position), "velocity": tuple(entity.velocity)})
                assert (*twin.position, *twin.velocity) == pytest.approx(
                    (*want["position"], *want["velocity"]), abs=1e-5
                ), (thing, world.tick)
                assert twin.on_ground == entity.on_ground
                # Bounces off round things multiply rounding errors, so each tick starts from an exact mirror.
                twin.position, twin.velocity = want["position"], want["velocity"]


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_queries_find_what_checking_every_entity_finds(seed):
    rng = Random(seed)
    world, spread = World(), rng.choice([50, 3000, 1e7])
    boxes = np.array(
        [
            [rng.uniform(-spread, spread), rng.uniform(-spread, spread), *(2 ** rng.uniform(0, 15) for _ in "wh")]
            for _ in range(300)
        ]
    )
    entities = [world.spawn(position=box[:2], hitbox=tuple(box[2:])) for box in boxes]
    for _ in range(100):
        x, y = (corner + rng.uniform(-99, 99) for corner in rng.choice(boxes)[:2])
        w, h = (2 ** rng.uniform(0, 24 if rng.random() < 0.2 else 8) for _ in "wh")
        hit = ((boxes[:, :2] < (x + w, y + h)) & (boxes[:, :2] + boxes[:, 2:] > (x, y))).all(1)
        assert world.in_box(x, y, w, h) == [entities[index] for index in np.flatnonzero(hit)]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_step_remembers_from_earlier_steps_changes_nothing(seed):
    """Restoring a snapshot makes the physics forget, so the second world works everything out in every tick."""
    things, rng = random_scene(seed)
    things += [{"position": (x, 200), "hitbox": (16, 16), "solid": True} for x in range(0, 240, 16)]
    for _ in range(12):
        walker = {
            "hitbox": (12, 12),
            "gravity": 900,
            "edges": rng.choice([False, "clamp"]),
            "solid": rng.random() < 0.2,
        }
        patrol = {"speed": rng.uniform(20, 200), "turn_at_ledges": rng.random() < 0.5}
        things.append(walker | {"position": (rng.uniform(0, 300), rng.uniform(0, 180)), "patrol": patrol})
    (world, entities), (forgetful, twins) = (build(things, rng, rate=60) for _ in range(2))
    for tick in range(1, 121):
        world.step(), forgetful.step()
        forgetful.restore(forgetful.snapshot())
        if tick % 10 == 0:
            assert world.digest() == forgetful.digest()
            index, choice = rng.randrange(4, len(things)), rng.randrange(3)
            for owner, entity in ((world, entities[index]), (forgetful, twins[index])):
                if choice == 0 or not entity.alive:
                    owner.destroy(entity)
                elif choice == 1:
                    entity.position.y -= 5
                else:
                    owner.change(entity, hitbox={"size": (20, 9)})


@pytest.mark.parametrize("seed", SEEDS)
def test_chasing_spacing_knocks_and_pushes_put_nothing_in_a_wall_or_a_crate(seed):
    things, rng = random_scene(seed, moving_solids=False)
    bodies = [thing for thing in things if "body" in thing]
    for index, thing in enumerate(bodies):
        thing |= {"gravity": False, "health": 999, "tag": "pusher" if index else "prey"}
        if index % 3 == 2:
            thing |= {"body": "slide", "velocity": (0, 0), "solid": True, "tag": "crate"}
            thing["pushable"] = {"by": "pusher", "step": rng.choice([None, 16]), "speed": rng.choice([60, 3000])}
        else:
            thing |= {"spacing": rng.choice([10, 80]), "chase": {"who": "crate", "speed": rng.choice([90, 4000])}}
    world, entities = build(things, rng)
    pairs = list(zip(things, entities, strict=True))
    trails = []
    for _ in range(60):
        hurt(world, rng.choice(world.tagged("pusher")), knock=rng.choice([0, 0, 200, 1e5]))
        world.step()
        trails.append([tuple(entity.position) for entity in entities])
    trails = np.array(trails).transpose(1, 0, 2)
    for (thing, _), trail in zip(pairs, trails, strict=True):
        if "body" in thing:
            assert -1e-6 <= trail.min() <= trail.max() <= ROOM, thing
            for (solid, _), its in zip(pairs, trails, strict=True):
                if solid.get("solid") and solid is not thing and ("body" not in solid or "pushable" in thing):
                    assert depths(thing["hitbox"], solid["hitbox"], trail - its)[1:].max() < 1e-6, (thing, solid)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_crowd_has_the_touches_that_its_members_have_one_by_one(seed):
    rng = Random(seed)
    world, (x, y) = World(), rng.choice([(0, 0), (-3e9, 7e11)])
    for tag in ["few"] * rng.choice([1, 20]) + ["many"] * 400:
        largest, fastest = (60, 300) if tag == "few" else rng.choice([(8, 300)] * 30 + [(90, 300), (8, 9000)])
        position, velocity = (x + rng.uniform(-99, 99), y + rng.uniform(-99, 99)), rng.uniform(-fastest, fastest)
        hitbox = (rng.uniform(1, largest), rng.uniform(1, largest))
        world.spawn(tag=tag, position=position, velocity=(velocity, rng.uniform(-300, 300)), hitbox=hitbox)
    for _ in range(3):
        world.step()
        found = set(world.touches("many", "few"))
        assert found and found == {pair for one in world.tagged("many") for pair in world.touches(one, "few")}
