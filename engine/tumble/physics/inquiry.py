"""Asks which entities of some sorts touched, for all of a level's rules in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tumble.core.basics import TAG, Tag
from tumble.core.component import ColumnOf
from tumble.core.pools import TagIndex
from tumble.core.store import Records, Rows
from tumble.kernels import Array2D, kernel
from tumble.physics.grid import TOUCHES
from tumble.physics.records import QUESTION, RowLists

if TYPE_CHECKING:
    from tumble.physics.space import Space

_HAS_TAGS = TAG.bit
Touch = tuple[Any, ...]
"""A TOUCH record."""


class Question(NamedTuple):
    first: str
    second: str
    word: str
    """A rule's: "touch", "touching" or "untouch"."""
    as_one: bool = False


@kernel
def _list_rows(
    masks: Rows, tags: ColumnOf[Tag], size: int, tables: Array2D[np.bool_], lists: RowLists, counts: Rows
) -> None:
    """`counts` comes in as the row that has each word as its name, or -1."""
    for who in range(len(counts)):
        named, count = counts[who], 0
        for row in range(size):
            lists[who, count] = row
            count += (tables[who, tags[row].names] and masks[row] & _HAS_TAGS != 0) or row == named
        counts[who] = count


def listed_rows(*sets: Rows) -> tuple[Records, Rows]:
    """The lists and counts that a search for touches takes."""
    counts = np.array([len(rows) for rows in sets], np.int64)
    lists = np.zeros((len(sets), counts.max()), np.int32)
    for index, rows in enumerate(sets):
        lists[index, : len(rows)] = rows
    return lists, counts


class Inquiry:
    def __init__(self, space: Space, questions: Sequence[Question]) -> None:
        self.space, self.questions = space, questions
        self.whos = list(dict.fromkeys(who for question in questions for who in question[:2]))
        records = []
        for first, second, word, _ in questions:
            whos, earlier = (self.whos.index(first), self.whos.index(second)), word == "untouch"
            records.append((*whos, earlier, word != "touching", TOUCHES, -1))
        # To count many things as one, it must know of every touch in the other step.
        self._witnesses: dict[int, int] = {}
        for index, (_, _, word, as_one) in enumerate(questions):
            if as_one and word != "touching":
                self._witnesses[len(records)] = index
                records.append((*records[index][:2], word != "untouch", False, TOUCHES, -1))
        self._records = np.array(records, QUESTION)
        self._merges = any(question.as_one for question in questions)
        self._tables, self._lists = np.zeros((0, 0), bool), np.zeros((0, 0), np.int32)
        self._counts = np.zeros(len(self.whos), np.int64)
        self._listed_at = -1
        self._index: TagIndex | None = None

    def _list(self) -> None:
        store = self.space.store
        index = store.tag_index
        if self._index is not index or self._tables.shape[1] != index.length:
            self._index, self._tables = index, np.array([index.table(who) for who in self.whos])
        if self._lists.shape[1] < store.capacity:
            self._lists = np.zeros((len(self.whos), store.capacity), np.int32)
        self._counts[:] = [store.named.get(who, -1) for who in self.whos]
        _list_rows(store.mask, store[Tag], store.size, self._tables, self._lists, self._counts)
        self._listed_at = store.version

    def ask(self) -> list[Touch]:
        """The touches that answer any of the questions, in order of impact and then id."""
        if self._listed_at != self.space.store.version:
            self._list()
        found = self.space.find(self._records, self._lists, self._counts)
        return self._merged(found) if self._merges and found else found

    def _merged(self, found: list[Touch]) -> list[Touch]:
        seen = {(self._witnesses[touch[-1]], touch[3]) for touch in found if touch[-1] in self._witnesses}
        kept = []
        for touch in found:
            index, row = touch[-1], touch[3]
            if index not in self._witnesses and (index, row) not in seen:
                kept.append(touch)
                if self.questions[index].as_one:
                    seen.add((index, row))
        return kept
