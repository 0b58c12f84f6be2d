"""The names and tags of a level that is written in Python, whose program may give out more as it runs."""

from collections.abc import Collection, Iterator

from tumble.core.game_code import GameCode
from tumble.core.slips import meant


class OpenWords(Collection[str]):
    """Holds every word but a misspelling of a known one."""

    def __init__(self, words: set[str], code: GameCode) -> None:
        self._words, self._code = words, code

    def __contains__(self, word: object) -> bool:
        return word in self._words or not meant(str(word), self) or self._code.may_give(str(word))

    def __iter__(self) -> Iterator[str]:
        return iter(self._words | self._code.names_given())

    def __len__(self) -> int:
        return sum(1 for _ in self)
