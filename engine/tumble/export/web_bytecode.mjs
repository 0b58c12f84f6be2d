// node web_bytecode.mjs PYODIDE TREE: in the tree of libraries, turns each module that a game starts with into
// bytecode. Only Pyodide's own version of Python can, and it saves the player's browser several seconds.
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [, , folder, tree] = argv;
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// The columns of each instruction would be a tenth of the download.
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/tree", tree);
pyodide.registerJsModule("tumble_page", {});
pyodide.runPython(`
import sys, sysconfig
from pathlib import Path

library = sysconfig.get_path("stdlib")
sys.path.append(f"/tree{library}/site-packages")
import tumble.window.web.start

# Some modules are imported only when a level or a save is read.
Path("level.yaml").write_text("{entities: [{text: a}], rules: [{when: start, do: {play: {beep: 99}}}]}")
tumble.load("level.yaml").step()
tumble.world.save.Save.parse('{"version": 2}')

zipped = next(path for path in sys.path if path.endswith(".zip"))
used = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
files = {Path(file.replace(zipped, f"/tree{library}")) for file in used}
# The whole of NumPy, since as source some of it insists on the docstrings of the rest.
files |= {file for name in ("numpy", "tumble") for file in Path(f"/tree{library}/site-packages", name).rglob("*.py")}

import py_compile

for file in files:
    if file.suffix == ".py" and file.is_relative_to("/tree"):
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        # The libraries' docstrings would be another tenth.
        optimize = 0 if "tumble" in file.parts else 2
        py_compile.compile(file, f"{file}c", str(file).removeprefix("/tree"), True, optimize, unchecked)
        file.unlink()
`);
