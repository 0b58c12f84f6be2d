"""What each call, deed and component costs in a small world and a large one, on the desktop and in a browser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from . import web
from .lab import NO_RASTER, Failure, Lab
from .measure import Result
from .report import Report, Table, figure, times

Run = Callable[..., Result]
"""Takes a job, and its arguments by name."""
CALL_COUNTS, FEATURE_COUNTS = [10, 20_000], [10, 2_000, 20_000]
MOST_GROWTH = 12
"""For ten times the work."""
_NOTES = {
    "calls": "Microseconds a call of the Python API, among this many entities.",
    "deeds": "Microseconds for a tick in which a rule does the deed once, among this many entities.",
    "features": "Milliseconds a tick for this many entities, or a call for the last five. Drawing is a tick and a "
    "frame, without rasterising. Growth is from 2,000 to 20,000, where tenfold keeps pace with the job.",
}


@contextmanager
def _runner(lab: Lab, in_browser: bool) -> Iterator[Run]:
    if in_browser:
        with web.opened("pong") as page:
            yield page.job
    else:
        yield partial(lab.run, env=NO_RASTER, limit=120)


def _tabulate(
    lab: Lab, report: Report, sort: str, counts: list[int], in_browser: bool, word: str = ""
) -> dict[str, float]:
    """Returns each row's growth. `sort` is a module of `ours` that has the jobs `names` and `measure`."""
    growth = {}
    title = sort.title() + " in a browser" * in_browser
    report.tables.append(table := Table(title, _NOTES[sort], ["what", *(f"{count:,}" for count in counts), "growth"]))
    with _runner(lab, in_browser) as run:
        names = run(f"ours.{sort}:names", in_browser=in_browser)["names"]
        if not any(word in name for name in names):
            raise Failure(f"none has {word!r} in its name. They are: {'; '.join(names)}")
        for name in (name for name in names if word in name):
            try:
                taken = run(f"ours.{sort}:measure", name=name, counts=counts, seconds=lab.seconds / 4)["times"]
            except Failure as failure:
                report.failures.append(f"{name}: {failure}")
                continue
            growth[name] = taken[-1] / taken[-2]
            table.rows.append([name, *map(figure, taken), times(growth[name])])
    return growth


def calls(lab: Lab, report: Report, in_browser: bool = False) -> None:
    for sort in ("calls", "deeds"):
        _tabulate(lab, report, sort, CALL_COUNTS, in_browser)


def features(lab: Lab, report: Report, in_browser: bool = False, word: str = "") -> None:
    growth = _tabulate(lab, report, "features", FEATURE_COUNTS, in_browser, word)
    over = [f"{name} {times(ratio)}" for name, ratio in growth.items() if ratio > MOST_GROWTH]
    what = f"each of {len(growth)} features{' in a browser' * in_browser}, from 2,000 to 20,000"
    measured = "; ".join(over) or f"at most {times(max(growth.values(), default=0))}"
    report.judge(what, f"at most {times(MOST_GROWTH)} the time", measured, bool(growth) and not over)
