from tumble.testing import solve


def test_the_game_can_be_won(load_level):
    solve(load_level("level.yaml"), "won=1", actions=["right", "jump"], ticks=50_000)
