"""A level's `map` to entities."""

from tumble.levels.maps.site import MapContent, Site
from tumble.levels.maps.spec import MapSpec
from tumble.levels.maps.symbols import build_rows


def build_map(spec: MapSpec, site: Site) -> MapContent:
    """Raises LevelError, with every fault that it finds."""
    return build_rows(spec, site)
