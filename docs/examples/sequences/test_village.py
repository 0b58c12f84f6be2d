from pathlib import Path

import tumble


def test_the_trader_sells_only_what_can_be_paid_for():
    world = tumble.load(Path(__file__).with_name("village.yaml"))
    world["player"].position = (130, 280)
    world.tap("use")
    world.step()
    for _ in range(2):
        world.answer("A potion, for 10")
        world.step()
    assert world.dialogue
    assert world.dialogue.text == "You have 5 gold. What will it be?"
    assert world.dialogue.choices == ["Nothing"]
