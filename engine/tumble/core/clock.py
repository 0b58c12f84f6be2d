"""Turns frames of any length into whole ticks."""

LONGEST_FRAME = 0.25
"""Seconds. After a longer stall the game carries on from where it was, and does not race to catch up."""


class Accumulator:
    def __init__(self) -> None:
        self.fraction = 0.0
        """How far the picture is from the last tick to the next, 0 to 1."""

    def ticks_due(self, seconds: float, tick_rate: int) -> int:
        self.fraction += min(seconds, LONGEST_FRAME) * tick_rate
        # Without the allowance, rounding makes a 60 Hz frame run 0 or 2 ticks now and then.
        ticks = int(self.fraction + 1e-9)
        self.fraction = max(0.0, self.fraction - ticks)
        return ticks
