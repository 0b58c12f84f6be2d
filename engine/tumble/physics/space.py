from typing import Any
import numpy as np


class Space:
    """Being written."""

    def __init__(self, store):
        self.store = store

    def __getattr__(self, name):
        return lambda *a, **k: np.zeros(0)
