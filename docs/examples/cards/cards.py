from tumble import Entity, World, component, deed


@component
class Card:
    value: int = 0


@deed
def deal(world: World, at: Entity) -> None:
    """Puts the top card there. An empty deck is filled and shuffled first."""
    deck = world.vars["deck"]
    if not deck:
        deck.extend([2, 3, 5] * 4)
        world.random.shuffle(deck)
    value = deck.pop()
    world.spawn("card", position=at.position, card=value, text=str(value))


@deed
def read_card(world: World, who: Entity) -> None:
    """Copies a card's value to a var, for the deeds that follow."""
    world.vars["value"] = who[Card].value
