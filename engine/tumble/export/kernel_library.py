"""The kernels as one library, which an export keeps in `tumble/kernels/lib`."""

from pathlib import Path

from tumble.kernels import loader


def kernel_library(system: str) -> Path:
    """For a system such as `loader.HOST`. A wheel has it. A checkout builds it, and again after a kernel is edited."""
    if (loader.HERE / "lib").is_dir():
        return loader.HERE / "lib" / loader.library_name(system, system)
    return Path(loader.run_build("--for", system).strip())
