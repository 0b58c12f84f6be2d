"""Files to entities."""


def load(level, seed=0):
    raise NotImplementedError
