"""Compiles the kernels when the package is built."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "-m", "tumble.kernels.build"]
        self._folder = tempfile.TemporaryDirectory()
        # An editable install only fills the checkout's cache, for this system.
        if version != "editable":
            command.append(self._folder.name)
            build_data["force_include"][self._folder.name] = "tumble/kernels/lib"
        subprocess.run(command, cwd=Path(self.root, "engine"), env=os.environ | {"PYTHONSAFEPATH": ""}, check=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
