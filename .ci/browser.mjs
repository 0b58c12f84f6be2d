// Runs pytest in Pyodide, on the checkout in the current folder, with the packages beside this file.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/checkout", process.cwd());
pyodide.mountNodeFS("/tools", fileURLToPath(new URL(".", import.meta.url)));
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
process.exitCode = pyodide.runPython(`
import os, sys
sys.path += ["/tools", "/tools/packages"]
os.chdir("/checkout")
import pytest
int(pytest.main(arguments))
`);
