"""Prefabs, and the entities that use them."""

from collections.abc import Mapping

from tumble.core.basics import TAG
from tumble.core.blueprint import Blueprint
from tumble.core.errors import unknown
from tumble.core.values import listed
from tumble.levels.entities import Draft, Entities
from tumble.levels.text.nodes import Map, Node, Text
from tumble.visuals.animation import ANIMATION
from tumble.visuals.sprite import SPRITE

MAX_CHAIN = 100
"""How many prefabs may use one another in a row."""


_NOTHING = Blueprint()


class Prefabs:
    """A level's prefabs, each merged with those that it uses."""

    def __init__(self, entities: Entities, written: Mapping[Text, Node]) -> None:
        self.entities, self.faults = entities, entities.faults
        self.drafts: dict[str, Draft] = {str(name): entities.draft(node) for name, node in written.items()}
        self.blueprints: dict[str, Blueprint] = {}
        self.used: set[str] = set()
        self._as_written: dict[str, Blueprint] = {}
        """Before any sheet's frames are filled in, since what uses the prefab may name another image."""
        entities.words.update(self.drafts)
        for name, draft in self.drafts.items():
            if isinstance(draft.node, Map) and draft.name is not None:
                cure = f"Its own name, {name!r}, is already a tag. Give `name` to the entity that uses it."
                self.faults.add(draft.node.key("name"), f"a prefab cannot have a `name`. {cure}")
                draft.name = None
            tags = draft.changes.get(TAG) or {}
            draft.changes[TAG] = tags | {"names": [*listed(tags.get("names", ())), name]}

    def take_finished(self, blueprints: Mapping[str, Blueprint]) -> None:
        """Adds those of a level that has been read."""
        self.drafts |= {name: Draft(Map()) for name in blueprints}
        self._as_written |= blueprints

    def check(self, name: str, whole: bool = False, chain: tuple[str, ...] = ()) -> None:
        draft = self.drafts[name]
        base = self.base(draft, (*chain, name))
        self.blueprints[name] = self.entities.finish(draft, base, whole)
        self._as_written[name] = base.changed(draft.changes)

    def finish(self, draft: Draft) -> Blueprint:
        """The blueprint of an entity."""
        made = self.entities.finish(draft, self.base(draft))
        if ANIMATION in made.data and SPRITE not in made.data:
            self.entities.spriteless.append(draft.nodes.get(ANIMATION, draft.use or draft.node))
        return made

    def base(self, draft: Draft, chain: tuple[str, ...] = ()) -> Blueprint:
        name = draft.use
        if name is None:
            return _NOTHING
        self.used.add(name)
        if name not in self.drafts:
            self.faults.add(name, unknown("prefab", str(name), self.drafts))
        elif name in chain:
            circle = " uses ".join(map(str, (*chain[chain.index(name) :], name)))
            self.faults.add(name, f"prefabs go round in a circle: {circle}. Remove one `use`.")
        elif len(chain) > MAX_CHAIN:
            self.faults.add(name, f"prefabs use each other more than the limit of {MAX_CHAIN} deep.")
        else:
            if name not in self._as_written:
                self.check(str(name), chain=chain)
            draft.faulty |= self.drafts[name].faulty
            return self._as_written[name]
        draft.use = None
        draft.faulty.update(kind for kind in draft.changes if kind is not TAG)
        return _NOTHING
