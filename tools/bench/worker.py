"""Runs one job in a process of its own: `python -m tools.bench.worker MODULE:FUNCTION JSON_ARGUMENTS`."""

import importlib
import json
import os
import sys
from typing import Any, NoReturn


def answer(result: dict[str, Any]) -> NoReturn:
    """Ends at once, since freeing 100,000 objects one by one would only use up the run's time."""
    print(json.dumps(result), flush=True)
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    module, function = sys.argv[1].split(":")
    answer(getattr(importlib.import_module(f"tools.bench.{module}"), function)(**json.loads(sys.argv[2])))
