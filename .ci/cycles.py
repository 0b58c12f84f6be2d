"""Fails if files of the engine import each other in a circle, even inside a function or under TYPE_CHECKING."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("tumble", cache_dir=None)
try:
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
except CycleError as error:
    sys.exit(f"These files import each other: {' -> '.join(reversed(error.args[1]))}")
print(f"No cycle among {len(graph.modules)} files.")
