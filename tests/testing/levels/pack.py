"""Components that hold every awkward sort of thing: lists, entities, live vectors, and each other."""

from collections import deque
from dataclasses import field
from typing import Any

from tumble import Hitbox, Position, component, system


class Tally:
    __slots__ = ("total",)

    def __init__(self):
        self.total = 0


@component
class Leader:
    followers: list[Any] = field(default_factory=list)
    trail: Any = field(default_factory=lambda: deque(maxlen=5))
    ages: dict[Any, int] = field(default_factory=dict)
    tally: Any = field(default_factory=Tally)


@component
class Follower:
    leader: Any
    target: Any
    box: Any
    random: Any


@system
def recruit(world):
    for entity, (leader, position) in world.query(Leader, Position):
        leader.trail.append(position.copy())
        leader.followers[:] = [follower for follower in leader.followers if follower.alive]
        leader.ages = {follower: leader.ages.get(follower, 0) + 1 for follower in leader.followers}
        if world.age % 7 == 0:
            link = Follower(leader, position, entity[Hitbox], world.random)
            leader.followers.append(world.spawn("pup", link, position=leader.trail[0]))
            entity[Hitbox].size = (10 + world.age % 3, 10)
        for follower, age in leader.ages.items():
            if age > 20:
                world.destroy(follower)
        world.vars["log"] = [*world.vars.get("log", [])[-3:], leader.tally.total]


@system(after="physics")
def follow(world):
    for entity, (follower,) in world.query(Follower):
        entity.velocity = (follower.target - entity.position) * follower.box.size[0] / 5
        follower.leader.tally.total += follower.random.randint(0, 9)
