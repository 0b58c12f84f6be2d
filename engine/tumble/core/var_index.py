"""Finds the components that depend on a var, without looking at the rest."""

from collections import defaultdict
from typing import Any


class VarIndex:
    """For types of component that have `var_names`. Each is indexed when it is first asked about."""

    def __init__(self) -> None:
        self.by_type: dict[type, dict[str, set[int]]] = {}

    def add(self, row: int, component: Any) -> None:
        for name in component.var_names:
            self.by_type[type(component)][name].add(row)

    def rows(self, cls: type, table: dict[int, Any], name: str) -> list[int]:
        """Those of the table's rows that depend on the var, in row order."""
        if cls not in self.by_type:
            self.by_type[cls] = defaultdict(set)
            for row, component in table.items():
                self.add(row, component)
        if not (rows := self.by_type[cls].get(name)):
            return []
        # Nothing says when a row stops depending on it, so such rows are dropped here.
        found = [row for row in rows if row in table and name in table[row].var_names]
        if len(found) < len(rows):
            rows.intersection_update(found)
        found.sort()
        return found
