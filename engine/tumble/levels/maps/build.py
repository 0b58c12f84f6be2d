"""A level's `map` to entities."""

from dataclasses import replace
from pathlib import Path

from tumble.core.errors import LevelError
from tumble.levels.checking.faults import refuse
from tumble.levels.maps.context import MapContent, MapContext
from tumble.levels.maps.files import Files
from tumble.levels.maps.spec import MapSpec
from tumble.levels.maps.symbols import build_rows


def build_map(spec: MapSpec, context: MapContext) -> MapContent:
    """Raises LevelError: for the first damage in a map's file, or else with every fault in its use."""
    if spec.file is None:
        return build_rows(spec, context)
    try:
        return _build_file(Path(spec.file), spec, context, Files())
    except LevelError as error:
        if all(fault.place.line for fault in error.faults):
            raise
    # Finding the line of each object in JSON is slow, so it waits until there is a fault to place.
    return _build_file(Path(spec.file), spec, context, Files(placing=True))


def _build_file(path: Path, spec: MapSpec, context: MapContext, files: Files) -> MapContent:
    # These are slow to import, and most levels have no use for them.
    from tumble.levels.maps.assembly import Assembly
    from tumble.levels.maps.ldtk.reader import read_ldtk
    from tumble.levels.maps.prefab_mapping import PrefabMapping
    from tumble.levels.maps.tiled.reader import read_tiled

    if path.suffix.lower() == ".ldtk":
        plan = read_ldtk(path, context.place, files, spec.level)
    elif path.suffix.lower() not in (".tmx", ".tmj", ".json"):
        refuse(context.place, f"{path.name} is not a map. Name a .tmx, .tmj or .ldtk file.")
    elif spec.level is not None:
        refuse(context.place_of(spec.level), "a Tiled map holds only one level. Remove `level`.")
    else:
        plan = read_tiled(path, context.place, files)
    mapping = PrefabMapping(spec, context)
    content = MapContent(Assembly(plan, mapping).build(), plan.size, plan.background, files.paths, plan.origin)
    return replace(content, labels=mapping.found, file=path, part=plan.part, parts=plan.parts)
