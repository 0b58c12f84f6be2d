"""Reads a `spawn`, whose prefab may be drawn or follow a var."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tumble.core.store import MAX_ENTITIES
from tumble.core.values import Who
from tumble.core.variable import fill, has_braces
from tumble.levels.checking.checker import Checker
from tumble.levels.entities import Draft
from tumble.levels.prefabs import Prefabs
from tumble.levels.text.nodes import Map, Node, Seq, Text, text_at
from tumble.rules.deeds import NewEntity

SPAWN_KEYS = {
    "at": "A name or tag. The new entity's position is then measured from that thing's.",
    "count": "How many to spawn.",
}
SpawnCount = Annotated[int, Field(ge=1, le=MAX_ENTITIES)]


def _options(checker: Checker, use: Node) -> list[Text]:
    """The prefab's name, or those of a `one_of`, as written."""
    options = use.get("one_of") if isinstance(use, Map) and len(use) == 1 else None
    wanted = "`spawn` names a prefab, or draws one: {one_of: [coin, gem]}"
    nodes = options if isinstance(options, Seq) and options else [use]
    return [node for node in nodes if checker.word(node, wanted) and isinstance(node, Text)]


def _at_start(checker: Checker, option: Text) -> list[Text]:
    """With its vars as they start. Empty if one is faulty."""
    if not has_braces(str(option)):
        return [option]
    return [text_at(str(fill(each, checker.values)), option.place) for each in checker.possible(str(option), option)]


def read_spawn(prefabs: Prefabs, node: Node) -> Callable[[], NewEntity | None]:
    checker = prefabs.entities.checker
    if isinstance(node, Seq):
        checker.faults.add(node, "`spawn` takes a prefab's name, or one entity: {use: coin, at: chest}.")
        return lambda: None
    use: Node | None = node
    keys = node if isinstance(node, Map) else Map()
    if keys is node and list(keys) != ["one_of"]:
        use = keys.get("use")
        if "one_of" in keys:
            checker.faults.add(node, "beside other keys, it goes under `use`: {use: {one_of: [coin, gem]}, at: chest}.")
    draft = prefabs.entities.draft(keys.without("use", "one_of", *SPAWN_KEYS)) if keys is node else Draft(node)
    written = [] if use is None else _options(checker, use)

    def finish() -> NewEntity:
        at = checker.read(keys["at"], Who, "at") if "at" in keys else None
        count = checker.read(keys["count"], SpawnCount, "count") if "count" in keys else 1
        if draft.name and count and count > 1:
            checker.faults.add(keys["count"], "only one entity can have a name. Use `tag` in place of `name`.")
        names: list[Text | None] = [name for option in written for name in _at_start(checker, option)]
        options = {
            name and str(name): prefabs.finish(replace(draft, use=name, faulty=set(draft.faulty)))
            for name in ([None] if use is None else names)
        }
        drawn: Any = {"one_of": list(map(str, written))} if isinstance(use, Map) else use and str(use)
        return NewEntity(options, drawn, draft.changes, draft.name, at, count)

    return finish
