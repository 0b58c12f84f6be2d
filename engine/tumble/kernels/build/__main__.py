"""python -m tumble.kernels.build            builds the kernels that this checkout's cache lacks
python -m tumble.kernels.build FOLDER     builds the libraries of a wheel, one for each system, in FOLDER
python -m tumble.kernels.build --for SYSTEM   builds one of those in the cache, for an export, and prints its path
"""

import importlib
import os
import re
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from tumble.kernels import loader
from tumble.kernels.decorators import KERNELS
from tumble.kernels.fingerprint import short_hash
from tumble.kernels.signature import Signature


def find_kernels() -> list[Signature]:
    """Imports each file of the package that declares one."""
    package = loader.HERE.parent
    for file in sorted(package.rglob("*.py")):
        if re.search(r"^@(\w+\.)*kernel\b", file.read_text("utf-8"), re.MULTILINE):
            parts = file.relative_to(package.parent).with_suffix("").parts
            importlib.import_module(".".join(parts).removesuffix(".__init__"))
    return [Signature(kernel.__wrapped__) for kernel in KERNELS]


def _workers(jobs: int) -> Executor:
    """Processes, because llvmlite runs in one thread at a time. One takes as long to start as a few jobs do."""
    if jobs < 6:
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn"))


def build(libraries: dict[Path, tuple[str, dict[str, Signature]]], check_bounds: bool) -> None:
    """Makes each library, for the given system, from its kernels by symbol."""
    # Numba reads its settings as it is imported. Only `targets` knows the system, so Numba must optimise nothing.
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(NUMBA_OPT="0", NUMBA_BOUNDSCHECK=str(int(check_bounds)))
    from tumble.kernels.build import compiler, targets, wrapper

    with _workers(sum(len(kernels) for _, kernels in libraries.values())) as workers:
        objects = {}
        for path, (system, kernels) in libraries.items():
            jobs = []
            for symbol, signature in kernels.items():
                code, entry = compiler.to_llvm(signature)
                modules = (code, wrapper.wrap(signature, entry, symbol))
                jobs.append(workers.submit(targets.compile_object, modules, symbol, system))
            objects[path] = jobs
        for path, (system, kernels) in libraries.items():
            for job, signature in zip(objects[path], kernels.values(), strict=True):
                if error := job.exception():
                    error.add_note(f"The kernel is {signature.name}.")
            targets.link([job.result() for job in objects[path]], list(kernels), system, path)


def build_for_wheel(folder: Path) -> None:
    from tumble.kernels.build.targets import TARGETS

    kernels = {loader.packaged_symbol(signature): signature for signature in find_kernels()}
    build({folder / loader.library_name(system, system): (system, kernels) for system in TARGETS}, False)


def fill_cache() -> None:
    from filelock import FileLock

    # Of several processes that find a kernel missing, the first builds it and the rest find it there.
    with FileLock(loader.CACHE / "lock"):
        wanted = {loader.cached_library(signature): signature for signature in find_kernels()}
        if missing := {
            path: (loader.HOST, {loader.CACHED_SYMBOL: s}) for path, s in wanted.items() if not path.exists()
        }:
            print(f"Building {len(missing)} of Tumble's {len(wanted)} kernels.", file=sys.stderr)
            build(missing, loader.CHECK_BOUNDS)


def build_for_export(system: str) -> Path:
    from filelock import FileLock

    kernels = {loader.packaged_symbol(signature): signature for signature in find_kernels()}
    key = short_hash(*kernels, *(loader.cached_library(signature).stem for signature in kernels.values()))
    path = loader.CACHE / key / loader.library_name(system, system)
    with FileLock(loader.CACHE / f"lock-{system}"):
        if not path.exists():
            print(f"Building Tumble's kernels for {system}.", file=sys.stderr)
            build({path: (system, kernels)}, False)
    return path


if __name__ == "__main__":
    if not all(map(find_spec, ("filelock", "numba", "ziglang"))):
        sys.exit('The kernels need building. In the checkout, get the tools with: pip install -e ".[kernels]"')
    if sys.argv[1:2] == ["--for"]:
        print(build_for_export(sys.argv[2]))
    elif sys.argv[1:]:
        build_for_wheel(Path(sys.argv[1]))
    else:
        fill_cache()
