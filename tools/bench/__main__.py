"""Times Tumble beside its peers, on Linux, and says which targets it meets.

The exit status is 1 if something could not be measured. A missed target does not change it.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from .costs import features
from .lab import ROOT, Failure, Lab, machine, versions
from .parts import ON_REQUEST, PARTS, QUICK
from .report import MANUAL, Report, write_region


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all but the last two)"
    )
    parser.add_argument("--feature", metavar="WORD", help="run the features with this in their names")
    parser.add_argument("--quick", action="store_true", help="fewer sizes and parts")
    parser.add_argument("--json", action="store_true", help="print every measurement as JSON")
    parser.add_argument(
        "--write-docs",
        nargs="?",
        const=ROOT / "docs",
        type=Path,
        metavar="FOLDER",
        help="rewrite the tables of performance.md, and its chart (default: in docs/)",
    )
    options = parser.parse_args(arguments)
    for part in set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {part!r}. Choose from: {', '.join(PARTS)}")
    if options.feature:
        options.parts.append("features")
    options.parts = options.parts or (QUICK if options.quick else [part for part in PARTS if part not in ON_REQUEST])
    return options


def write_docs(report: Report, heading: str, folder: Path) -> None:
    parts = [heading, *(report.manual[title].markdown() for title in MANUAL if title in report.manual)]
    if report.times:
        from .chart import draw_chart

        draw_chart(report.times, folder / "images" / "performance.png")
        parts.insert(1, "![Time against the number of movers, in each scene](images/performance.png)")
    write_region(folder / "performance.md", "\n\n".join(parts))


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    lab, report = Lab(options.quick), Report()
    parts: dict[str, Callable[[Lab, Report], object]] = {**PARTS}
    parts["features"] = partial(features, word=options.feature or "")
    # So that no job's time includes building a kernel that was edited.
    subprocess.run([sys.executable, "-m", "tumble.kernels.build"], check=True)
    for part in dict.fromkeys(options.parts):
        start = time.monotonic()
        try:
            parts[part](lab, report)
        except Failure as failure:
            report.failures.append(f"{part}: {failure}")
        print(f"{part} took {time.monotonic() - start:.0f} s", file=sys.stderr)

    command = shlex.join(["python", "-m", "tools.bench", *arguments])
    heading = f"From `{command}` on {machine()}. {versions()}."
    if options.json:
        print(json.dumps({"machine": machine(), "versions": versions(), **asdict(report), "jobs": lab.log}, indent=1))
    else:
        print(f"{heading}\n\n{report.markdown()}")
    if options.write_docs:
        write_docs(report, heading, options.write_docs)
    return 1 if report.failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
