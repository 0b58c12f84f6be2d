import pytest

from tumble import Layer, Shape

TABLE = """
    vars: {open: true, played: 0, seen: ""}
    prefabs: {card: {draggable: {back: %s}, shape: {size: [20, 20]}}}
    entities:
      - {use: card, name: low, position: [0, 0]}
      - {use: card, name: high, position: [15, 0]}
      - {name: pile, position: [100, 0], shape: {size: [40, 40]}}
    rules:
      - {when: {drop: [card, pile]}, if: {open: true}, do: {add: {played: 1}}}
      - {when: {hover: card}, do: {change: {card: {shape: red}}}}
      - {when: {unhover: card}, do: {set: {seen: left}}}
"""


@pytest.mark.parametrize(
    ("back", "is_open", "place"),
    [("never", False, (110, 10)), ("on_miss", True, (110, 10)), ("on_miss", False, (0, 0)), ("always", True, (0, 0))],
)
def test_a_dropped_card_stays_or_goes_back(play, back, is_open, place):
    world = play(TABLE % back)
    world.vars["open"] = is_open
    world.drag("low", "pile")
    world.step()
    assert (tuple(world["low"].position), world.vars["played"]) == (place, is_open)


def test_the_card_in_front_is_carried_by_where_it_was_held_and_over_the_others(play):
    world = play(TABLE % "never")
    world.press("mouse_left")
    world.send(("click", 17.0, 5.0))
    world.point(105, 10)
    world.step()
    assert world.dragged == world["high"] == world.under(105, 10)[0] and tuple(world["high"].position) == (103, 5)
    assert world.hovered("pile") == world["pile"] and world.vars["played"] == 0
    before, drops = world.snapshot(), []
    world.add_system(lambda world: drops.extend(world.dropped("card", "pile")))
    for _ in range(2):
        world.restore(before)
        world.release("mouse_left")
        world.step(2)
        assert world.vars["played"] == 1 and world.dragged is None and Layer not in world["high"]
    assert drops == [(world["high"], world["pile"])] * 2


def test_a_click_is_no_drop(play):
    world = play(TABLE % "never")
    world["low"].position = (110, 10)
    world["low"].add(Layer(1))
    world.click("low")
    world.step()
    assert world.vars["played"] == 0 and world["low"][Layer] == Layer(1)


def test_hover_takes_the_front_thing_and_ends_when_it_goes(play):
    world = play(TABLE % "never")
    world.point(17, 5)
    world.step()
    assert [card.name for card in world.tagged("card") if card.get(Shape).fill[1] == 0] == ["high"]
    assert world.vars["seen"] == ""
    world["high"].destroy()
    world.step()
    assert world.vars["seen"] == "left" and world.hovered("card") == world["low"]


def test_a_tower_is_built_once_in_the_square_that_was_clicked(shop):
    for _ in range(2):
        shop.click(395, 47)
        shop.point(10, 300)
        shop.step()
    assert (tuple(shop["tower"].position), shop.vars["gold"]) == ((360, 40), 20)
    shop.step()
    assert tuple(shop["ghost"].position) == (0, 280)
