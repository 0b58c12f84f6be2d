"""Asking what one entity touches."""

import random


def test_each_entity_has_the_touches_that_its_tag_has(world):
    draw = random.Random(1)
    for tag in "ab" * 60:
        place, speed = ([draw.uniform(0, 200) for _ in "xy"] for _ in range(2))
        world.spawn(tag=tag, position=place, velocity=speed, hitbox=(12, 12))
    for began in (False, True, False):
        world.step(5)
        expected = list(world.contacts("a", "b", began))
        assert expected
        for a in world.tagged("a"):
            assert list(world.contacts(a, "b", began)) == [each for each in expected if each.a == a]
        for b in world.tagged("b"):
            assert list(world.touches("a", b, began)) == [each[:2] for each in expected if each.b == b]


def test_an_entity_needs_no_name_or_tag(world):
    a, b, far = (world.spawn(position=(x, 0), hitbox=(8, 8)) for x in (0, 4, 50))
    world.step()
    assert (list(world.touches(a, b)), list(world.touches(b, a))) == ([(a, b)], [(b, a)])
    assert not world.touches(a, far) and not world.touches(a, a)


def test_the_answer_follows_changes_between_two_ticks(world):
    player, coin, rock = (world.spawn(tag=tag, position=(0, 0), hitbox=(8, 8)) for tag in ("player", "coin", "rock"))
    world.step()
    assert list(world.touches(player, "coin")) == list(world.touches("player", "coin")) == [(player, coin)]
    rock.tag = "coin"
    coin.destroy()
    assert list(world.touches(player, "coin")) == list(world.touches("player", "coin")) == [(player, rock)]
    rock.tag = False
    assert not world.touches(player, "coin")
