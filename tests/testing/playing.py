"""Input that depends only on the tick. As a script, it prints the digest of each level that it is given."""

import sys
from random import Random

import tumble


def mash(world, ticks, seed=0):
    """Plays on, and returns the digest."""
    for _ in range(ticks):
        random = Random(f"{seed} {world.tick}")
        if world.level.controls and random.random() < 0.25:
            random.choice([world.press, world.release, world.tap])(random.choice(sorted(world.level.controls)))
        if random.random() < 0.05:
            world.click(*(random.uniform(0, side) for side in world.level.size))
        world.step()
    return world.digest()


if __name__ == "__main__":
    for level, ticks in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        print(mash(tumble.load(level, seed=1), int(ticks)))
