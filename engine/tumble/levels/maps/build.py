"""A level's `map` to entities."""

from pathlib import Path

from tumble.core.errors import LevelError
from tumble.levels.faults import refuse
from tumble.levels.maps.files import Files
from tumble.levels.maps.site import MapContent, Site
from tumble.levels.maps.spec import MapSpec
from tumble.levels.maps.symbols import build_rows


def build_map(spec: MapSpec, site: Site) -> MapContent:
    """Raises LevelError: for the first damage in a map's file, or else with every fault in its use."""
    if spec.file is None:
        return build_rows(spec, site)
    try:
        return _build_file(Path(spec.file), spec, site, Files())
    except LevelError as error:
        if all(fault.place.line for fault in error.faults):
            raise
    # Finding the line of each object in JSON is slow, so it waits until there is a fault to place.
    return _build_file(Path(spec.file), spec, site, Files(placing=True))


def _build_file(path: Path, spec: MapSpec, site: Site, files: Files) -> MapContent:
    # These are slow to import, and most levels have no use for them.
    from tumble.levels.maps.assembly import Assembly
    from tumble.levels.maps.ldtk.reader import read_ldtk
    from tumble.levels.maps.tiled.reader import read_tiled
    from tumble.levels.maps.wiring import Wiring

    if path.suffix.lower() == ".ldtk":
        plan = read_ldtk(path, site.place, files, spec.level)
    elif path.suffix.lower() not in (".tmx", ".tmj", ".json"):
        refuse(site.place, f"{path.name} is not a map. Name a .tmx, .tmj or .ldtk file.")
    elif spec.level is not None:
        refuse(site.place_of(spec.level), "a Tiled map holds only one level. Remove `level`.")
    else:
        plan = read_tiled(path, site.place, files)
    entities = Assembly(plan, Wiring(spec, site)).build()
    return MapContent(entities, plan.size, plan.background, files.paths, plan.origin)
