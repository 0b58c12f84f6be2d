"""JSON from Tiled 1.1 and before, put into the form of later versions. What is not of the old form is left alone."""

from typing import Any

from tumble.levels.maps.json_places import place_of

Element = dict[str, Any]


def _mapping(value: object) -> Element:
    return value if isinstance(value, dict) else {}


def _changed(element: Element, **changes: Any) -> Element:
    return element | changes | {"place": place_of(element)}


def with_listed_properties(element: Any) -> Any:
    """Properties were a mapping, with their types in another."""
    if not isinstance(properties := _mapping(element).get("properties"), dict):
        return element
    types = _mapping(element.get("propertytypes"))
    listed = [{"name": name, "type": types.get(name, "string"), "value": v} for name, v in properties.items()]
    return _changed(element, properties=listed)


def with_listed_tiles(tileset: Any) -> Any:
    """Tiles were keyed by id, and so were their properties and the types of those."""
    tiles = _mapping(tileset).get("tiles", {})
    if not isinstance(tileset, dict) or not isinstance(tiles, dict):
        return tileset
    properties, types = _mapping(tileset.get("tileproperties")), _mapping(tileset.get("tilepropertytypes"))
    listed = []
    for key in tiles | properties:
        tile = tiles.get(key, {})
        more = {"id": key, "properties": properties.get(key, []), "propertytypes": types.get(key)}
        listed.append(more | _changed(tile) if isinstance(tile, dict) else tile)
    return _changed(tileset, tiles=listed)


def with_offset(layer: Any) -> Any:
    """An image layer's offset was its x and y, in XML too."""
    if _mapping(layer).get("type") != "imagelayer" or "offsetx" in layer or "offsety" in layer:
        return layer
    return _changed(layer, x=0, y=0, offsetx=layer.get("x", 0), offsety=layer.get("y", 0))
