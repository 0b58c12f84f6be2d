"""What the level makes of each layer, tile and object in a map's file."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

from tumble.core.errors import Fault, unknown
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.context import MapContext
from tumble.levels.maps.plan import MapObject, Plan
from tumble.levels.maps.spec import MapSpec


def literal(text: str) -> str:
    """Text from a map, escaped so that braces in it are not taken for a var."""
    return text.replace("{", "{{").replace("}", "}}")


class Material(NamedTuple):
    label: str = ""
    """The name that the level chose it by."""
    prefab: str | None = None
    solid: str | None = None
    """The kind, where the level lists it under `solid` or `one_way`."""

    def written(self, *tags: str) -> dict[str, Any]:
        """As the keys of an entity."""
        names = [literal(tag) for tag in (self.label, *tags) if tag]
        keys = {"use": self.prefab, "solid": self.solid and {"kind": self.solid}, "tag": names}
        return {key: value for key, value in keys.items() if value}


class PrefabMapping:
    def __init__(self, spec: MapSpec, context: MapContext) -> None:
        self.spec, self.context = spec, context
        self.solids = dict.fromkeys(spec.solid, "full") | dict.fromkeys(spec.one_way, "one_way")
        self.ignored = {*spec.ignore, *spec.legend, *self.solids}
        """Properties that are not overrides."""
        self.found: set[str] = set()
        """The labels that the level names and the map has, once `faults` has looked."""
        self._folded = {name.lower(): name for name in context.prefabs}

    def material(self, labels: Iterable[str]) -> Material:
        """The most particular label that the level mentions decides."""
        for label in labels:
            if label in self.spec.legend or label in self.solids:
                return Material(label, self.spec.legend.get(label), self.solids.get(label))
        return Material()

    def material_of(self, obj: MapObject, layer: tuple[str, ...]) -> Material:
        """An object's class names its prefab, unless the legend says otherwise."""
        own, kind = self.material(obj.piece.labels), obj.kind
        prefab = own.prefab or (kind if kind in self.context.prefabs else self._folded.get(kind.lower()))
        if prefab or own.label:
            return own._replace(prefab=prefab)
        if kind and kind not in self.ignored and get_close_matches(kind.lower(), self._folded, cutoff=0.75):
            problem = unknown("prefab", kind, self.context.prefabs)
            refuse(obj.place, f"{obj.title}: {problem} If not, list {kind!r} under the map's `ignore`.")
        return self.material(layer)

    def faults(self, plan: Plan) -> list[Fault]:
        spec, context, labels = self.spec, self.context, set(plan.labels)
        layers = {label for map_layer in plan.layers for label in map_layer.labels}
        objects = (obj.piece for map_layer in plan.layers for obj in map_layer.objects)
        for pieces in (plan.tiles(), objects):
            labels.update(label for piece in pieces for label in piece.labels)
        names = layers | {label for label in labels if not label.rpartition("/")[2].isdigit()}
        wrong = [
            (label, unknown("layer, class or tile", label, names))
            for label in (*spec.solid, *spec.one_way, *spec.legend)
            if label not in labels and label not in layers and not plan.has_tile(label)
        ]
        wrong += [(name, unknown("layer", name, layers)) for name in spec.front if name not in layers]
        self.found = {*spec.solid, *spec.one_way, *spec.legend, *spec.front} - {label for label, _ in wrong}
        wrong = [each for each in wrong if context.elsewhere is not None and each[0] not in context.elsewhere]
        wrong += [(p, unknown("prefab", p, context.prefabs)) for p in spec.legend.values() if p not in context.prefabs]
        wrong += [
            (label, f"{label!r} is under both `solid` and `one_way`. Keep one.")
            for label in spec.one_way
            if label in spec.solid
        ]
        return [Fault(context.place_of(text), message) for text, message in wrong]
