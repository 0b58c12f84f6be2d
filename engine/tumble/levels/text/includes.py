"""Joins a level and the files that it includes into one set of keys."""

from collections import defaultdict
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tumble.core.errors import Place
from tumble.core.files import shown
from tumble.core.values import File
from tumble.levels.checking.checker import Checker
from tumble.levels.checking.faults import refuse
from tumble.levels.keys import HINTS
from tumble.levels.text.document import read_document, read_included
from tumble.levels.text.nodes import Map, Node, Seq, Text, is_blank
from tumble.levels.text.written_entities import WrittenEntities
from tumble.world.builtin import KINDS

MAX_INCLUDES = 100
_PLURALS = {
    "vars": "`vars` pairs names with starting values: {score: 0}",
    "settings": "`settings` pairs names with settings: {speed: {default: 3, min: 1, max: 9}}",
    "controls": "`controls` pairs actions with keys: {jump: [space, w]}",
    "prefabs": "`prefabs` pairs names with components: {coin: {hitbox: [8, 8]}}",
}
_DEFINES = {
    "vars": ["var"],
    "settings": ["var"],
    "controls": ["action"],
    "prefabs": ["prefab", "name or tag"],
    "entities": ["name or tag"],
}
_LISTS = (Seq, WrittenEntities)
_ALL_SORTS = ("var", "action", "prefab", "name or tag", "component")


class Sections:
    """Included files come first, so a later file's entry replaces one of the same name."""

    def __init__(self, checker: Checker) -> None:
        self.checker, self.faults = checker, checker.faults
        self.single: dict[str, tuple[Text, Node]] = {}
        self.named: dict[str, dict[Text, Node]] = defaultdict(dict)
        self.entities: list[WrittenEntities] = []
        self.rules: list[Node] = []
        self._seen: set[Path] = set()

    def add(self, path: Path, chain: tuple[Path, ...] = (), written_as: Map | None = None) -> None:
        """`written_as` has the keys of a level that is not YAML."""
        real = path.resolve()
        self._seen.add(real)
        self.checker.files[real] = None
        read = read_included if chain else read_document
        root = read(path, self.faults) if written_as is None else written_as
        if root is None or is_blank(root):
            refuse(Place(path, 1, 1), "the file is empty. Start with `title: My game`.")
        if not isinstance(root, Map):
            message = "a level is a mapping of keys, such as `title: My game` and `entities:`, one to a line."
            refuse(root.place, message)
        if "include" in root:
            for node in root["include"] if isinstance(root["include"], Seq) else [root["include"]]:
                self._include(node, (*chain, real))
        for written, node in self.checker.entries(root):
            key = written if written in HINTS else self._meant(written, node, root)
            if key in _PLURALS:
                for name, value in self.checker.mapping(node, _PLURALS[key]):
                    self.named[key].pop(name, None)  # Or the dict would keep the earlier key, with its line.
                    self.named[key][name] = value
            elif key == "entities":
                self.entities.append(node if isinstance(node, WrittenEntities) else self._entities_in(node))
            elif key == "rules":
                self.rules += self.checker.items(node, "`rules` is a list")
            elif key:
                self.single[key] = (written, node)
            if key in _DEFINES and not (is_blank(node) or isinstance(node, _LISTS if key == "entities" else Map)):
                self.faults.suppress_unknown(*_DEFINES[key])

    def _entities_in(self, node: Node) -> WrittenEntities:
        items = self.checker.items(node, "`entities` is a list")
        return WrittenEntities(items, node.mark, lambda: items)

    def key(self, name: str) -> Any:
        """The value of one of the level's keys, or None if it is left out or faulty."""
        written = self.single.get(name)
        return written and self.checker.read(written[1], HINTS[name], name)

    def _meant(self, key: Text, node: Node, root: Map) -> str | None:
        """Reports an unknown key. A misspelt one is read as what it meant, to find its faults too."""
        if key.startswith("x-"):
            return None
        names = list(root)
        after_prefabs = names[: names.index(key)][-1:] == ["prefabs"] and not key.in_python
        if after_prefabs and isinstance(node, Map) and node.keys() & {*KINDS, "use"} and key not in KINDS:
            self.faults.add(key, f"unknown level key '{key}'. If it is a prefab, indent it under `prefabs`.")
            self.faults.suppress_unknown(*_DEFINES["prefabs"])
            return None
        if key in KINDS:
            how = f"`world.spawn({key}=...)`" if key.in_python else "indent it under a `- ` in `entities`"
            cure = f"It is a component, so it goes in an entity: {how}."
            self.faults.add(key, f"unknown level key '{key}'. {cure}")
        else:
            self.faults.add(key, self.checker.unknown_key("level key", key, node, HINTS))
        meant = next(iter(get_close_matches(key.lower(), HINTS, n=1, cutoff=0.7)), None)
        if meant == "include":
            self.faults.suppress_unknown(*_ALL_SORTS)
        return None if meant in root else meant

    def _include(self, node: Node, chain: tuple[Path, ...]) -> None:
        file = self.checker.read(node, File, "include")
        if file is None:
            self.faults.suppress_unknown(*_ALL_SORTS)
        elif Path(file) in chain:
            circle = " includes ".join(p.name for p in (*chain[chain.index(Path(file)) :], Path(file)))
            self.faults.add(node, f"includes go round in a circle: {circle}. Remove one.")
        elif len(self._seen) > MAX_INCLUDES:
            refuse(node.place, f"the level includes more than the limit of {MAX_INCLUDES} files.")
        elif Path(file) not in self._seen:
            with self.faults.gathered():
                return self.add(shown(Path(file), node.place.file), chain)
            self.faults.suppress_unknown(*_ALL_SORTS)
